"""JSON packs: every list of strings, and every object with a key for its text."""

import json

from companion.files.reading import BadFile, Problem
from companion.files.text import fold, quoted
from companion.games.box_o_fun.model.cards import FIELDS, deck_named
from companion.games.box_o_fun.packs.drafts import (
    DARE_FIELDS,
    Caution,
    Draft,
    Findings,
    dare_on_line,
    field_name,
)
from companion.games.box_o_fun.packs.headings import listed, text_columns

_NOT_CARDS = ("tags", "keywords", "categories", "authors", "players", "errors", "warnings")


def json_drafts(text: str, file: str) -> Findings:
    walk = _Walk(file)
    try:
        yield from walk.through(json.loads(text, strict=False), "")
    except json.JSONDecodeError as error:
        fix = 'Put each Dare in "straight quotes", with commas between them but none at the end.'
        message = f"this is not valid JSON ({error.msg}). {fix}"
        raise BadFile(Problem(file, error.lineno, message)) from None
    except (RecursionError, ValueError):
        message = "it has a list nested too deeply or a number too long. Simplify it."
        raise BadFile(Problem(file, None, message)) from None
    if len(walk.lists) > 1:
        yield Caution(None, f"all of these lists were read: {listed(list(walk.lists))}.")
    if walk.skipped:
        yield Caution(None, f"these keys were skipped: {listed(list(walk.skipped))}.")


class _Walk:
    def __init__(self, file: str) -> None:
        self._file = file
        # Dicts, as sets that keep their order.
        self.lists: dict[str, None] = {}
        self.skipped: dict[str, None] = {}
        self._unclear: set[tuple[str, ...]] = set()

    def through(self, value: object, key: str) -> Findings:
        if value in (None, "", [], {}):
            return
        if fold(key) in _NOT_CARDS or not isinstance(value, list | dict):
            self.skipped[key] = None
        elif isinstance(value, dict):
            yield from self._object(value, key, f"in {quoted(key)}, " if key else "", False)
        else:
            for number, item in enumerate(value, 1):
                place = f"in item {number} of {quoted(key)}, " if key else f"in item {number}, "
                yield from self._item(item, key, place)

    def _item(self, item: object, key: str, place: str) -> Findings:
        if isinstance(item, dict):
            yield from self._object(item, key, place, True)
        elif isinstance(item, list):
            yield from self.through(item, key)
        elif not isinstance(item, str):
            yield Caution(None, f"{place}{quoted(item)} was skipped, as it is not text.")
        elif item.strip():
            self.lists[key] = None
            draft = dare_on_line(item, None)
            yield Draft({**draft.fields, "deck": deck_named(key) or "dare"}, draft.line_of, place)

    def _object(self, item: dict[str, object], key: str, place: str, in_list: bool) -> Findings:
        worded = [name for name, value in item.items() if isinstance(value, str | None)]
        texts = [worded[n] for n in text_columns(worded)]
        inner = [
            name
            for name, value in item.items()
            if isinstance(value, list | dict) and field_name(name) not in (*FIELDS[2:], *_NOT_CARDS)
        ]
        holds_cards = bool(text_columns(inner)) or (bool(inner) and not (texts and in_list))
        if len(texts) == 1 and not holds_cards:
            self.lists[key if in_list else ""] = None
            yield self._card(item, texts[0], deck_named(key) or "dare", place)
        elif holds_cards or not in_list:
            for name, value in item.items():
                yield from self.through(value, name)
        elif (keys := tuple(item)) and keys not in self._unclear:
            self._unclear.add(keys)
            message = f'it is unclear which key holds the Dare: {listed(keys)}. Rename it "text".'
            yield Problem(self._file, None, place + message)

    def _card(self, item: dict[str, object], text_key: str, deck: str, place: str) -> Draft:
        read = FIELDS if deck != "dare" or "deck" in map(field_name, item) else DARE_FIELDS
        fields: dict[str, object] = {"deck": deck}
        for name, value in item.items():
            if field_name(name) in read:
                fields[field_name(name)] = value
            elif name != text_key:
                self.skipped[name] = None
        return Draft(fields | {"text": item[text_key]}, lambda _field: None, place)
