"""`meeseeks simulate`: seeded bot games of Box o' Fun, so that a pack can be balanced."""

import argparse
import json
from pathlib import Path
from typing import Any

from tqdm import tqdm

from companion.app.arguments import add_place_arguments, places_from, whole_number
from companion.files.reading import BadFile
from companion.files.text import visible
from companion.games.box_o_fun.bots import Simulation
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.house_rules import HouseRules
from companion.games.box_o_fun.model.odds import percent
from companion.games.box_o_fun.model.state import MAX_PLAYERS, MIN_PLAYERS
from companion.games.box_o_fun.packs import load_cards
from companion.settings.reading import read_settings

MOST_GAMES = 100_000
_TITLE_WIDTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--pack", type=Path, action="append", default=[], metavar="FILE", help="add a card pack")
    add(
        "--players",
        type=whole_number(MIN_PLAYERS, MAX_PLAYERS),
        metavar="N",
        help=f"default: each number from {MIN_PLAYERS} to {MAX_PLAYERS}",
    )
    add(
        "--games",
        type=whole_number(1, MOST_GAMES),
        default=200,
        metavar="N",
        help="for each number of players (default: 200)",
    )
    add("--seed", type=int, default=1, metavar="N", help="default: 1")
    add("--json", action="store_true", help="print the report as JSON")
    add_place_arguments(parser)


def run(args: argparse.Namespace) -> int:
    places = places_from(args)
    settings = read_settings(places.config)
    cards, problems = load_cards(places.packs, args.pack, settings.flag("cards.shipped"))
    if problems:
        # Figures that quietly left out some of the author's cards would mislead.
        raise BadFile(*problems)
    simulation = Simulation(
        CardSet({"cards": cards}, HouseRules(settings), rolls_dice=True), args.seed
    )
    counts = [args.players] if args.players else range(MIN_PLAYERS, MAX_PLAYERS + 1)
    games = [players for players in counts for _ in range(args.games)]
    for players in tqdm(games, desc="Playing", unit="game"):
        simulation.play(players)
    report = simulation.report()
    if args.json:
        print(json.dumps(report))
    else:
        _print_tables(report["tables"])
        print()
        _print_requests(report["requests"])
    return 0


def _print_tables(tables: list[dict[str, Any]]) -> None:
    print("Players   Games  Median rounds    Range  Deaths a game  With a death  Wins by seat")
    for table in tables:
        games = table["games"]
        span = f"{table['shortest']}-{table['longest']}"
        seats = " ".join(f"{wins / games:.0%}" for wins in table["wins_by_seat"])
        print(
            f"{table['players']:7} {games:7} {table['median_rounds']:14g} {span:>8} "
            f"{table['deaths'] / games:14.2f} {table['games_with_a_death'] / games:13.0%}  {seats}"
        )


def _print_requests(requests: list[dict[str, Any]]) -> None:
    print("VP  Needs            First roll  Turns to complete  Completed  Request")
    for request in sorted(requests, key=lambda it: (it["vp"], -it["first_roll_chance"])):
        turns = request["turns_per_completion"]
        print(
            f"{request['vp']:2}  {request['needs']:16} {percent(request['first_roll_chance']):>10} "
            f"{'-' if turns is None else f'{turns:.2f}':>18} {request['completions']:10}  "
            f"{visible(request['title'][:_TITLE_WIDTH])}"
        )
