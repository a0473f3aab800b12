"""Sentences for people, kept as a template and its values until they are shown.

    msg("{name} hits {target}.", name=rick["name"], target=foe["name"])
    plural(count, "{count} die is left.", "{count} dice are left.")

A message is also the string of its English, for logs and the command line. Slicing or gluing one
gives a plain string, which no language can word, so messages are put together only by nesting them
and by the functions here. People's own words are plain strings, and are never translated.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

Blank: TypeAlias = str | int | float  # what fills a {name}. A message is a str

CONTEXT_END = "\x04"  # gettext's own mark between a context and its text
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_JOIN, _BRIEF, _ANSWERED = "$join", "$brief", "$answered"
_CAPITAL, _STOPPED = "$capital", "$stopped"


class Message(str):
    __slots__ = ("many", "template", "values")

    template: str  # as its catalogue knows it: any context, then the English
    values: Mapping[str, Any]
    many: str  # the English for a `count` other than 1, if it has plural forms

    def __new__(cls, template: str, values: Mapping[str, Any], many: str = "") -> "Message":
        english = many if many and values["count"] != 1 else template.rpartition(CONTEXT_END)[2]
        message = str.__new__(cls, filled(english, values) if values else english)
        message.template, message.values, message.many = template, values, many
        return message

    def __str__(self) -> "Message":
        """So that `str(refusal)` is still the message that it was raised with."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.template, self.values, self.many)


def msg(template: str, /, **values: Blank) -> Message:
    """`template` is a literal, so that it can be extracted. Shipped content is the exception."""
    return Message(template, values) if values else _without_values(template)


def msg_in(context: str, template: str, /, **values: Blank) -> Message:
    """For English that has several meanings, or that a translator could not place alone."""
    template = context + CONTEXT_END + template
    return Message(template, values) if values else _without_values(template)


@lru_cache(maxsize=1024)
def _without_values(template: str) -> Message:
    return Message(template, {})


def plural(count: int, one: str, many: str, /, **values: Blank) -> Message:
    return Message(one, {"count": count, **values}, many)


def english(text: str) -> str:
    """A plain string, for an id that must be the same in every language."""
    return str.__str__(text)


def joined(separator: str, items: Iterable[str]) -> str:
    """Whole messages or names side by side, with punctuation between. Empty ones are left out."""
    kept = [item for item in items if item]
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Message(_JOIN, {"separator": separator, "items": kept})


def lines(items: Iterable[str]) -> str:
    return joined("\n", items)


def sentences(items: Iterable[str]) -> str:
    return joined(_SENTENCE_GAP, items)


def commas(items: Iterable[str]) -> str:
    """Such as "A, B, C"."""
    return joined(_COMMA, items)


def all_of(items: Sequence[str]) -> str:
    """Such as "A, B and C"."""
    if len(items) < 2:
        return commas(items)
    return msg_in("list", "{others} and {last}", others=commas(items[:-1]), last=items[-1])


def one_of(items: Sequence[str]) -> str:
    """Such as "A, B or C"."""
    if len(items) < 2:
        return commas(items)
    return msg_in("list", "{others} or {last}", others=commas(items[:-1]), last=items[-1])


def labelled(label: str, text: str) -> str:
    return msg("{label}: {text}", label=label, text=text)


def with_notes(text: str, notes: Iterable[str]) -> str:
    """Such as "Handgun (D6, +1 to hit)". Empty notes are left out."""
    listing = commas(notes)
    return msg("{text} ({notes})", text=text, notes=listing) if listing else text


def brief(text: str, longest: int = 48) -> Message:
    """Its first clauses, or else its first words, cut in the language that it is shown in."""
    return Message(_BRIEF, {"text": text, "longest": longest})


def asked_and_answered(question: str, answer: str) -> Message:
    """Such as "Who? Rick", or "Target: Rick"."""
    return Message(_ANSWERED, {"question": question, "answer": answer, "colon": _COLON})


def capitalized(text: str) -> str:
    """For a name such as "the exit" that begins a line, in the language that it is shown in."""
    return Message(_CAPITAL, {"text": text}) if isinstance(text, Message) else _capital(text)


def with_full_stop(text: str) -> Message:
    """Unless it already ends as a sentence does, in the language that it is shown in."""
    return Message(_STOPPED, {"text": text, "stop": _FULL_STOP})


def filled(template: str, values: Mapping[str, Any]) -> str:
    """Braces that name no value stay as they are."""
    if shape := _SHAPES.get(template):
        return shape(**values)
    parts = list(_parts(template))
    for at in range(1, len(parts), 2):
        value = values.get(parts[at])
        if isinstance(value, str):
            parts[at] = value
        elif value is None:
            parts[at] = f"{{{parts[at]}}}"
        else:
            parts[at] = f"{value:g}" if type(value) is float else str(value)
    return "".join(parts)


@lru_cache(maxsize=2048)
def _parts(template: str) -> tuple[str, ...]:
    """Text and names in turn."""
    return tuple(PLACEHOLDER.split(template))


def _join(separator: str, items: list[str]) -> str:
    return separator.join(items)


def _brief(text: str, longest: int) -> str:
    line = " ".join(text.split())
    if len(line) <= longest:
        return line
    whole_clauses = re.match(r"(.{6,})(?:[:.;] |[：。])", line[: longest + 2])
    if whole_clauses:
        return whole_clauses[1].rstrip()
    start = line[: longest - 3]
    # Japanese has few spaces to cut at.
    return (start.rpartition(" ")[0] if " " in start[longest // 2 :] else start) + "..."


def _answered(question: str, answer: str, colon: str) -> str:
    return f"{question}{' ' if question.endswith(('?', '？')) else colon}{answer}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _stopped(text: str, stop: str) -> str:
    return text if text.endswith((".", "!", "?", "。", "！", "？")) else text + stop


_SHAPES: dict[str, Callable[..., str]] = {
    _JOIN: _join,
    _BRIEF: _brief,
    _ANSWERED: _answered,
    _CAPITAL: _capital,
    _STOPPED: _stopped,
}
_COLON = msg_in("after a label", ": ")
_COMMA = msg_in("list", ", ")
_SENTENCE_GAP = msg_in("between sentences", " ")
_FULL_STOP = msg_in("end of a sentence", ".")
DECIMAL_POINT = msg_in("decimal point", ".")
