"""The message type, and its wording in a language."""

import ast
import pickle
from collections import Counter

import pytest

from companion.text import saving
from companion.text.languages import ENGLISH, closest_code, language
from companion.text.messages import Message, all_of, brief, lines, msg, plural
from scripts.catalogues.extraction import ROOT, placeholders, template
from tests.languages.pseudo import lengthened

NESTED = lines([msg("Not working: {parts}", parts=all_of(["{a}", msg("Paused")])), "Zoë"])


def test_a_message_is_its_english():
    assert NESTED == "Not working: {a} and Paused\nZoë"
    assert [plural(n, "{count} die", "{count} dice") for n in (0, 1)] == ["0 dice", "1 die"]
    assert type(ENGLISH.word(NESTED)) is str


@pytest.mark.parametrize(
    "kept", [lambda it: saving.decode(saving.encode(it)), lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_kept_message_can_still_be_worded(pseudo, kept):
    worded = language(pseudo).word(kept({"log": [NESTED]})["log"][0])
    parts = "{a} áñđö " + lengthened("Paused")
    assert worded == lengthened("Not working: {parts}").replace("{parts}", parts) + "\nZoë"


def test_peoples_words_are_never_translated(pseudo):
    assert language(pseudo).word("Paused") == "Paused" != language(pseudo).word(msg("Paused"))


def test_a_missing_entry_is_english(pseudo):
    assert language(pseudo).word(msg("No such {thing}.", thing="entry")) == "No such entry."
    assert language(pseudo).word(plural(2, "{count} newt", "{count} newts")) == "2 newts"


def test_text_is_cut_after_it_is_worded(pseudo):
    worded = language(pseudo).word(brief(msg("Only this one should be lit."), 30))
    assert worded == lengthened("Only this one should") + "..."


def test_peoples_data_cannot_pass_for_a_message():
    text = saving.decode(saving.encode('{"$M": "Paused"}'))
    assert not isinstance(text, Message)


@pytest.mark.parametrize(
    ("wanted", "code"),
    [(["xx_YY.UTF-8"], "xx"), (["tlh", "en-GB", "xx"], "en"), (["C"], None), ([""], None)],
)
def test_the_closest_language(pseudo, wanted, code):
    assert closest_code(wanted) == code


def calls():
    templates = {"msg": slice(0, 1), "msg_in": slice(1, 2), "plural": slice(1, 3)}
    for path in (ROOT / "companion").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in templates:
                yield f"{path.name}:{node.lineno}", node, node.args[templates[name]]


def test_every_message_is_given_its_values_and_no_others():
    wrong = []
    for place, call, templates in calls():
        given = {keyword.arg for keyword in call.keywords}
        if any(isinstance(it, ast.JoinedStr | ast.BinOp | ast.IfExp) for it in templates):
            wrong.append(f"{place} has a template that cannot be extracted")
        elif all(isinstance(it, ast.Constant) for it in templates) and None not in given:
            free = {"count"} if call.func.id == "plural" else set()
            if placeholders([it.value for it in templates]) - free != given:
                wrong.append(f"{place} is given {given}")
    assert wrong == []


def test_every_message_is_in_the_template():
    known = {entry.id for entry in template()}
    for place, _, templates in calls():
        if all(isinstance(it, ast.Constant) for it in templates):
            english = tuple(it.value for it in templates)
            assert (english if english[1:] else english[0]) in known, place


def test_a_copy_is_what_saving_and_loading_would_give():
    name = msg("Meeseeks #{number}", number=4)
    data = {"at": (1, 2.5), 3: Counter("aab"), name: [{"who": name, "none": None}, True]}
    copy = saving.copied(data)
    assert repr(copy) == repr(saving.decode(saving.encode(data)))
    assert copy[name][0]["who"].values == {"number": 4}
    copy[name][0].clear()
    assert data[name][0]["who"] is name
