"""The board kit as a PDF. Whatever a scenario adds to the game is kept to the GM's pages."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.engine.prompts import Refusal
from companion.games.me_destroys.model.house_rules import HouseRules
from companion.games.me_destroys.model.open_map import mapped_open_board
from companion.games.me_destroys.model.scenario import Board, open_board
from companion.games.me_destroys.model.world import indexed
from companion.games.me_destroys.printing import board_art, standees
from companion.games.me_destroys.printing.cover import KitPart, draw_cover
from companion.games.me_destroys.printing.gm_pages import print_gm_pages
from companion.games.me_destroys.printing.rules_card import print_rules_card
from companion.games.me_destroys.printing.sheets import print_character_sheets
from companion.games.me_destroys.printing.tools import print_tools
from companion.games.me_destroys.views.map import board_map
from companion.printing.document import Document
from companion.printing.tiling import Tiling, print_tiles, tiling_for

MOST_SHEETS = 24  # for one board


def kit_document(
    title: str,
    boards: Sequence[Board],
    house: HouseRules,
    paper: str,
    with_boards: bool = True,
    with_gm: bool = True,
) -> Document:
    """With no boards, the kit is for the open board."""
    has_scenario = bool(boards)
    boards = boards or [mapped_open_board(house.chambers)]
    floors = _floors(boards, paper) if with_boards else []
    document = Document(paper, title, json.dumps(boards, ensure_ascii=False))
    indexes = indexed(boards)
    parts: list[KitPart] = []

    @contextmanager
    def part(name: str, advice: str) -> Iterator[None]:
        first = document.pages + 1
        yield
        parts.append(KitPart(name, advice, first, document.pages))

    cover = document.new_page()
    with part("Rules card", "Keep it in the middle of the table."):
        print_rules_card(document, indexes[0], house)
    for name, board, tiling in floors:
        size = f"{board['layout']['width']} by {board['layout']['depth']} cm"
        with part(name, f"{size}. Trim, overlap and tape." if tiling.sheets > 1 else f"{size}."):
            picture = board_art.BoardPicture(document, board_map(board), joins=tiling.joins())
            print_tiles(document, tiling, name, picture.draw)
    with part("Standees", "Cut out the ones that you need, and fold. Card is better than paper."):
        standees.print_usual(document)
    with part("Reserve standees", "Skip these, unless you expect an enormous crowd."):
        standees.print_reserves(document)
    with part("Ruler and tokens", "With the blast ring and the scatter clock."):
        print_tools(document, indexes, house, all_places=not with_boards)
    with part("Character sheets", "For quick mode, where you keep HP on paper."):
        print_character_sheets(document, indexes[0])
    if with_gm and has_scenario:
        with part("For the GM only", "Spoilers. Players stop before these pages."):
            print_gm_pages(document, indexes)
    with document.back_on_page(1):
        draw_cover(document, cover, parts)
    return document


def _floors(boards: Sequence[Board], paper: str) -> list[tuple[str, Board, Tiling]]:
    """Boards with no layout share one bare grid."""
    named = [
        (f"{number}. {board['title']}" if len(boards) > 1 else board["title"], board)
        for number, board in enumerate(boards, 1)
        if board["layout"]["width"]
    ]
    if len(named) < len(boards):
        bare, usual = open_board(1), mapped_open_board(1)["layout"]
        bare["layout"].update({"width": usual["width"], "depth": usual["depth"]})
        named.append(("A bare grid", bare))
    floors = []
    for name, board in named:
        width, depth = board["layout"]["width"], board["layout"]["depth"]
        tiling = tiling_for(*board_art.size_with_border(width, depth), paper)
        if tiling.sheets > MOST_SHEETS:
            raise Refusal(
                f'The board "{board["title"]}" is {width} by {depth} cm, which takes '
                f"{tiling.sheets} sheets, and the most is {MOST_SHEETS}. Lower the width and depth "
                "in its [layout] (90 by 80 fits), or print the rest of the kit with --no-board."
            )
        floors.append((name, board, tiling))
    return floors
