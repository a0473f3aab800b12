"""`meeseeks scenario`: check a Me Destroys scenario, or list those that the box can start."""

import argparse

from companion.app.arguments import add_place_arguments, places_from
from companion.engine.wording import counted
from companion.files.reading import BadFile
from companion.files.text import visible
from companion.games.me_destroys.scenarios import list_scenarios, load_scenario


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    check = actions.add_parser("check", help="name each mistake in a scenario, and exit 1 if any")
    check.add_argument("files", nargs="+", metavar="FILE", help="a TOML file, or a listed name")
    listing = actions.add_parser("list", help="list the names that --scenario takes")
    for action in (check, listing):
        add_place_arguments(action)


def run(args: argparse.Namespace) -> int:
    folders = places_from(args).scenarios
    if args.action == "list":
        listed = list_scenarios(folders)
        width = max(len(name) for name, _ in listed)
        for name, title in listed:
            print(f"{name:{width}}  {title}")
        return 0
    status = 0
    for file in args.files:
        try:
            boards = load_scenario(file, folders)["boards"]
        except BadFile as bad:
            print(bad)
            status = 1
        else:
            titles = "; ".join(board["title"] for board in boards)
            print(visible(f"{file}: {counted(len(boards), 'board')} ({titles}), no mistakes."))
    return status
