"""`meeseeks cards`: check a pack, list the cards in play, or export them to start a pack from."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from companion.app.arguments import add_place_arguments, places_from
from companion.engine.wording import counted
from companion.files.reading import BadFile, Problem
from companion.files.text import visible
from companion.games.box_o_fun.model.cards import DECKS, FIELDS, PackCard, is_spoiler
from companion.games.box_o_fun.packs import load_cards, read_pack_file
from companion.games.box_o_fun.packs.spreadsheet import as_csv
from companion.settings.reading import read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="name each bad card of a pack, and exit 1 if any")
    check.add_argument("files", nargs="+", type=Path, metavar="FILE", help="TOML, CSV or text")
    listing = actions.add_parser("list", help="list the cards that a new game would have")
    export = actions.add_parser("export", help="write those cards as a CSV to start a pack from")
    export.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a new file (default: standard output)"
    )
    for action in (check, listing):
        action.add_argument("--json", action="store_true", help="print cards and errors as JSON")
    for action in (listing, export):
        action.add_argument("--deck", type=str.lower, choices=DECKS, help="only this deck")
        action.add_argument("--spoilers", action="store_true", help="include the surprise card")
        action.add_argument(
            "--pack", action="append", default=[], type=Path, metavar="FILE", help="add a pack"
        )
        add_place_arguments(action)


def run(args: argparse.Namespace) -> int:
    if args.action == "check":
        return _check(args.files, args.json)
    cards, problems = _cards_in_play(args)
    if args.action == "list" and args.json:
        _print_json(cards, problems)
        return int(bool(problems))
    if args.action == "list":
        _list(cards)
    else:
        _export(cards, args.file)
    for problem in problems:
        print(f"meeseeks: {problem}", file=sys.stderr)
    return int(bool(problems))


def _check(files: list[Path], as_json: bool) -> int:
    packs = {path: read_pack_file(path) for path in files}
    problems = [problem for _, found in packs.values() for problem in found]
    if as_json:
        _print_json([card for cards, _ in packs.values() for card in cards], problems)
    else:
        for path, (cards, found) in packs.items():
            for problem in found:
                print(problem)
            mistakes = counted(len(found), "mistake") if found else "no mistakes"
            print(visible(f"{path}: {_tally(cards)}, {mistakes}."))
    return int(bool(problems))


def _cards_in_play(args: argparse.Namespace) -> tuple[list[PackCard], list[Problem]]:
    places = places_from(args)
    shipped = read_settings(places.config).flag("cards.shipped")
    cards, problems = load_cards(places.packs, args.pack, shipped)
    shown = [card for card in cards if args.spoilers or not is_spoiler(card)]
    return [card for card in shown if args.deck in (None, card["deck"])], problems


def _print_json(cards: list[PackCard], problems: list[Problem]) -> None:
    written = [{key: value for key, value in card.items() if key in FIELDS} for card in cards]
    print(json.dumps({"cards": written, "errors": [problem._asdict() for problem in problems]}))


def _tally(cards: list[PackCard]) -> str:
    decks = Counter(card["deck"] for card in cards)
    each = ", ".join(f"{decks[deck]} {deck}" for deck in DECKS if decks[deck])
    return f"{counted(len(cards), 'card')} ({each})" if cards else "no cards"


def _list(cards: list[PackCard]) -> None:
    for card in sorted(cards, key=lambda card: DECKS.index(card["deck"])):
        facts = [card["needs"], card["effect"], *card["tags"]]
        if card["deck"] == "request":
            facts.append(f"{card['vp']} VP")
        if "seconds" in card:
            facts.append(f"{card['seconds']} s")
        if card["copies"] > 1:
            facts.append(f"{card['copies']} copies")
        words = f"{card['title']}: {card['text']}" if card["title"] else card["text"]
        details = f" [{', '.join(filter(None, facts))}]" if any(facts) else ""
        print(visible(f"{card['deck']:8}  {words}{details}"))
    print(f"In all: {_tally(cards)}.")


def _export(cards: list[PackCard], path: Path | None) -> None:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    text = as_csv(cards)
    if path is None or str(path) == "-":
        if sys.stdout.isatty():
            print(*map(visible, text.split("\r\n")), sep="\n", end="")
        else:
            sys.stdout.buffer.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))
        return
    if path.suffix.lower() not in ("", ".csv", ".txt"):
        raise BadFile(Problem(str(path), None, "the export is CSV. End its name with .csv."))
    try:
        with open(path, "xb") as file:
            file.write(text.encode("utf-8-sig"))
    except FileExistsError:
        message = "it already exists. Choose another name, or remove it first."
        raise BadFile(Problem(str(path), None, message)) from None
    except OSError as error:
        message = f"it cannot be written ({error.strerror}). Choose another place."
        raise BadFile(Problem(str(path), None, message)) from None
    print(visible(f"Wrote {_tally(cards)} to {path}."))
