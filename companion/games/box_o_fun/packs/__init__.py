"""Card packs: the shipped one, and those that people write as TOML, CSV or plain text."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from companion.files.reading import BadFile, Problem, decode, files_in, read_bytes
from companion.files.text import one_line
from companion.games.box_o_fun.model.cards import CardError, PackCard, make_card
from companion.games.box_o_fun.packs.drafts import CARD_LIMIT, Draft, too_many_cards
from companion.games.box_o_fun.packs.from_text import text_drafts
from companion.games.box_o_fun.packs.from_toml import toml_drafts

SIZE_LIMIT = 1024 * 1024
PACK_LIMIT = 100
TOTAL_CARD_LIMIT = 10_000
SHIPPED_PACK = Path(__file__).with_name("standard.toml")

_LONGEST_NAME = 28
_PACK_ENDINGS = (".toml", ".csv", ".tsv", ".txt")
_WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_OTHER_ENDINGS = (".json", ".yaml", ".yml", ".xml", ".html", ".doc", ".docx", ".odt", ".pages")
_RENAME = "a pack is a .toml, .csv or .txt file. Save it as one of those."
_TOML_SIGNS = r"(?im)^[ \t]*(?:\[\[ *(?:request|meeseek|dare|card)s? *\]\]|dares? *= *\[)"


def load_cards(
    folders: Iterable[Path], files: Iterable[Path], shipped: bool
) -> tuple[list[PackCard], list[Problem]]:
    """All the cards for a new game, and whatever is wrong with the packs. Never raises.

    Unless `shipped`, each deck that the packs supply replaces the shipped one.
    """
    paths, problems = _pack_paths(folders, files)
    packs: list[list[PackCard]] = []
    total = 0
    for number, path in enumerate(paths):
        cards, found = read_pack_file(path)
        total += len(cards)
        if number == PACK_LIMIT or total > TOTAL_CARD_LIMIT:
            message = (
                f"it and the packs after it are left out: the box takes {PACK_LIMIT} packs "
                f"and {TOTAL_CARD_LIMIT} cards in all. Remove some."
            )
            problems.append(Problem(str(path), None, message))
            break
        packs.append(_from_pack(cards, pack_name(path)))
        problems += found
    replaced = set() if shipped else {card["deck"] for pack in packs for card in pack}
    standard, found = _shipped_pack()
    kept = [card for card in standard if card["deck"] not in replaced]
    return _merged([kept, *packs]), found + problems


def read_pack_file(path: Path) -> tuple[list[PackCard], list[Problem]]:
    try:
        return read_pack(read_bytes(path, SIZE_LIMIT), str(path))
    except BadFile as bad:
        return [], list(bad.problems)


def read_pack(data: bytes, name: str) -> tuple[list[PackCard], list[Problem]]:
    """The good cards of one pack, and a problem for each bad one. Never raises."""
    try:
        drafts = list(islice(_drafts(data, name), CARD_LIMIT + 1))
        if len(drafts) > CARD_LIMIT:
            raise too_many_cards(name)
    except BadFile as bad:
        return [], list(bad.problems)
    cards, problems = [], []
    for draft in drafts:
        if isinstance(draft, Problem):
            problems.append(draft)
            continue
        try:
            cards.append(make_card(draft.fields))
        except CardError as error:
            problems.append(Problem(name, draft.line_of(error.field), error.message))
    if not drafts:
        problems.append(Problem(name, None, "it has no cards. Add some, or remove the file."))
    return cards, sorted(problems, key=lambda problem: problem.line or 0)


@cache
def _shipped_pack() -> tuple[list[PackCard], list[Problem]]:
    cards, problems = read_pack_file(SHIPPED_PACK)
    return _from_pack(cards, ""), problems


def pack_name(path: Path) -> str:
    """What the table calls a pack. Never empty, which stands for the shipped one."""
    name = one_line(path.stem.replace("_", " ")) or "Pack"
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _from_pack(cards: list[PackCard], name: str) -> list[PackCard]:
    return [{**card, "pack": name} for card in cards]


def _drafts(data: bytes, name: str) -> Iterator[Draft | Problem]:
    """The name tells the format, unless it is .txt: Notepad and Excel put anything in those."""
    lower = name.lower()
    if lower.endswith(_WORKBOOK_ENDINGS):
        message = 'the box cannot read a workbook. Open it and save as CSV ("CSV UTF-8").'
        raise BadFile(Problem(name, None, message))
    if lower.endswith(_OTHER_ENDINGS):
        raise BadFile(Problem(name, None, _RENAME))
    text = decode(data, name, SIZE_LIMIT)
    if not text.strip():
        return iter(())
    stated = lower.removesuffix(".txt")
    is_csv = stated.endswith((".csv", ".tsv"))
    if stated.endswith(".toml") or (not is_csv and re.search(_TOML_SIGNS, text)):
        return toml_drafts(text, name)

    from companion.games.box_o_fun.packs.spreadsheet import csv_drafts, has_header

    return csv_drafts(text, name) if is_csv or has_header(text) else text_drafts(text)


def _pack_paths(folders: Iterable[Path], files: Iterable[Path]) -> tuple[list[Path], list[Problem]]:
    paths: list[Path] = []
    problems: list[Problem] = []
    for folder in dict.fromkeys(folders):
        try:
            found = files_in(folder)
        except BadFile as bad:
            problems += bad.problems
            continue
        for path in found:
            if path.suffix.lower() in _PACK_ENDINGS + _WORKBOOK_ENDINGS:
                paths.append(path)
            else:
                problems.append(Problem(str(path), None, _RENAME))
    # A workbook may sit beside the CSV that was saved from it.
    saved = {path.with_suffix("") for path in paths if path.suffix.lower() in _PACK_ENDINGS}
    paths = [
        p for p in paths if p.suffix.lower() in _PACK_ENDINGS or p.with_suffix("") not in saved
    ]
    return list({os.path.realpath(path): path for path in (*paths, *files)}.values()), problems


def _merged(packs: list[list[PackCard]]) -> list[PackCard]:
    """A card takes the place of an earlier pack's card with the same deck, title and text."""
    merged: dict[tuple[str, str, str], list[PackCard]] = {}
    for pack in packs:
        own: dict[tuple[str, str, str], list[PackCard]] = {}
        for card in pack:
            own.setdefault((card["deck"], card["title"], card["text"]), []).append(card)
        merged |= own
    return [card for same in merged.values() for card in same]
