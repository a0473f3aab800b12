"""The GM's pages: each board's story and workings, and the pieces that would spoil it."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.games.me_destroys.model.geometry.terrain import terrain_of
from companion.games.me_destroys.model.scenario import (
    ITEMS,
    Effect,
    Fixture,
    Objective,
    PlaceKind,
    fixtures_of,
)
from companion.games.me_destroys.model.wording import dice_formula
from companion.games.me_destroys.model.world import BoardIndex
from companion.games.me_destroys.printing import sheets, standees, tools
from companion.games.me_destroys.printing.board_art import BoardPicture, size_with_border
from companion.games.me_destroys.printing.symbols import KIND_NAMES
from companion.games.me_destroys.rules.conditions import describe
from companion.games.me_destroys.rules.inventory import item_stats
from companion.games.me_destroys.views.map import authors_map
from companion.printing.document import Document
from companion.printing.furniture import PageFlow
from companion.printing.paper import Area
from companion.printing.sketch import Sketch, mascot
from companion.printing.typesetting import Passage, height_of, set_lines
from companion.text.messages import (
    capitalized,
    commas,
    msg,
    msg_in,
    sentences,
    with_full_stop,
    with_notes,
)

_MAP_WIDTH, _MAP_HEIGHT = 116, 100
_WHO = {
    "actor": msg("whoever did it"),
    "ricks": msg("each Rick"),
    "players": msg("each player's character"),
    "meeseeks": msg("each Meeseeks"),
    "everyone": msg("everyone"),
}


def print_gm_pages(document: Document, indexes: Sequence[BoardIndex]) -> None:
    page = document.new_page()
    document.bookmark(msg("For the GM only"))
    x, y = page.middle
    mascot(Sketch(document, (x - 25, y - 80), 50, 1.3), 2)
    warning = [
        Passage(msg("Spoilers ahead"), 15, True),
        Passage(msg("The pages after this one are for the GM only."), 5.5, gap=4),
        Passage(msg("Players: put them down, and walk away slowly."), 5.5, gap=1),
    ]
    document.text(warning, Area(page.x, y, page.width, 60), "centre")
    for index in indexes:
        _board(document, index)
    _pieces(document, indexes)


def _board(document: Document, index: BoardIndex) -> None:
    board = index.board
    width, depth = board["layout"]["width"], board["layout"]["depth"]
    note = msg("Dashed arrows are the Meeseeks' routes. The figures are auto mode's opening mob.")
    flow = PageFlow(document, msg("GM: {title}", title=board["title"]), note if width else "")
    flow.note = ""
    story: dict[str, str] = {
        msg("Read aloud"): board["read_aloud"],
        msg("Setting up"): sentences([board["layout"]["text"], _effects(index, board["on_start"])]),
    }
    story = {heading: text for heading, text in story.items() if text}
    if width:
        across, down = size_with_border(width, depth)
        shrink = min(_MAP_WIDTH / across, _MAP_HEIGHT / down, 0.5)
        area = flow.take(flow.room.width, down * shrink)
        BoardPicture(document, authors_map(board), shrink).draw((area.x, area.y))
        beside = Area(area.x + across * shrink + 4, area.y, 0, area.height)
        beside = beside._replace(width=area.right - beside.x)
        words = [
            passage
            for heading, text in story.items()
            for passage in (Passage(heading, 4, True, gap=4), Passage(text, 3.1, gap=1))
        ]
        if height_of(set_lines(document.language.worded(words), beside.width)) <= beside.height:
            document.text(words, beside)
            story = {}
    for heading, text in (story | {msg("Secret notes"): board["notes"]}).items():
        if text:
            flow.heading(heading, 4)
            flow.prose(text)
    flow.heading(msg("What does what"))
    for name, text in _entries(index):
        flow.entry(name, text)
    if board["ending"]:
        flow.entry(msg("Read aloud when it is won"), board["ending"])


def _entries(index: BoardIndex) -> Iterator[tuple[str, str]]:
    board, terrain = index.board, terrain_of(index.board)

    def placed(name: str, kind: PlaceKind, key: str) -> str:
        at = terrain.find(kind, key)
        return with_notes(capitalized(name), [terrain.square(at)] if at else [])

    for state, is_open in ((msg("Open at the start"), True), (msg("Closed at the start"), False)):
        chambers = [each for each in board["chambers"] if each["open"] == is_open]
        if chambers:
            yield state, commas(placed(it["name"], "chamber", it["id"]) for it in chambers)
    for kind, fixture in fixtures_of(board):
        yield placed(fixture["name"], kind, fixture["id"]), _fixture(index, kind, fixture)
    for goal in board["objectives"]:
        yield placed(goal["name"], "goal", goal["id"]), _objective(index, goal)
    if locked := [door["name"] for door in board["doors"] if door["locked"]]:
        yield msg("Locked at the start"), commas(locked)
    for event in board["events"]:
        yield (
            msg("As round {round} begins", round=event["round"]),
            _effects(index, event["effects"]),
        )
    for item in board["items"]:
        stats = capitalized(commas(item_stats(item))) or msg("Only carried")
        yield item["name"], sentences([with_full_stop(stats), item["text"]])
    for modifier in board["modifiers"]:
        yield modifier["name"], msg("A modifier: {effects}.", effects=describe(modifier))
    if cast := [placed(it["name"], "arrival", it["id"]) for it in board["characters"]]:
        yield msg("Characters"), commas(cast)


def _fixture(index: BoardIndex, kind: str, fixture: Fixture) -> str:
    levels = {each["id"]: each["level"] for each in index.board["terminals"]}
    level = msg("Terminal, level {level}", level=levels.get(fixture["id"], 0))
    locked = msg_in("a terminal, button or exit is", "locked") if fixture["locked"] else ""
    what = commas([level if kind == "terminal" else KIND_NAMES[kind], locked])
    return sentences([with_full_stop(what), _effects(index, fixture["effects"])])


def _objective(index: BoardIndex, goal: Objective) -> str:
    facts = [msg("Needed to win.")] if goal["required"] else []
    if goal["pursued"]:
        markers = index.markers.get(goal["id"])
        facts.append(
            msg("A goal for the Meeseeks, by markers {numbers}.", numbers=commas(map(str, markers)))
            if markers
            else msg("A goal for the Meeseeks.")
        )
    return sentences([*facts, _effects(index, goal["effects"])])


def _effects(index: BoardIndex, effects: Sequence[Effect]) -> str:
    return sentences(_effect(index, effect) for effect in effects)


def _effect(index: BoardIndex, effect: Effect) -> str:
    name, who, amount = _target(index, effect), _WHO[effect["who"]], effect["amount"]
    roll = dice_formula(effect["die"], amount)
    match effect["do"]:
        case "open_door":
            return msg_in("what a trigger does to a door", "Opens {name}.", name=name)
        case "open_chamber":
            return msg_in("what a trigger does", "Opens {name}.", name=name)
        case "close_chamber":
            return msg_in("what a trigger does", "Closes {name}.", name=name)
        case "complete_objective":
            return msg_in("what a trigger does", "Completes “{name}”.", name=name)
        case "give_item":
            return msg_in(
                "what a trigger does",
                "Gives {amount} × {name} to {who}.",
                amount=amount,
                name=name,
                who=who,
            )
        case "show_text":
            return msg_in("what a trigger does", "Read out: “{text}”", text=effect["text"])
        case "spawn":
            return msg_in(
                "what a trigger does", "Spawns {amount} from {name}.", amount=amount, name=name
            )
        case "damage":
            return msg_in(
                "what a trigger does", "Deals {roll} damage to {who}.", roll=roll, who=who
            )
        case "heal":
            return msg_in("what a trigger does", "Heals {who} by {roll}.", who=who, roll=roll)
        case "apply_modifier":
            return msg_in("what a trigger does", "Puts {name} on {who}.", name=name, who=who)
        case "unlock":
            return msg_in("what a trigger does", "Unlocks {name}.", name=name)
        case "close_door":
            return msg_in("what a trigger does", "Shuts {name}.", name=name)
        case "activate":
            return msg_in("what a trigger does", "Sets off {name}.", name=name)
        case "add_character":
            return msg_in("what a trigger does", "Brings in {name}.", name=name)


def _target(index: BoardIndex, effect: Effect) -> str:
    board, key = index.board, effect["target"]
    match effect["do"]:
        case "open_chamber" | "close_chamber" | "spawn":
            return next(
                (it["name"] for it in board["chambers"] if it["id"] == key), msg("every chamber")
            )
        case "complete_objective":
            return next(it["name"] for it in board["objectives"] if it["id"] == key)
        case "unlock" | "activate" | "open_door" | "close_door":
            fixtures = {it["id"]: it["name"] for _, it in fixtures_of(board)}
            doors = {it["id"]: it["name"] for it in board["doors"]}
            return (doors if effect["do"].endswith("door") else doors | fixtures)[key]
        case "give_item":
            return index.items[key]["name"]
        case "apply_modifier":
            return index.modifiers[key]["name"]
        case "add_character":
            return index.characters[key]["name"]
    return ""


def _pieces(document: Document, indexes: Sequence[BoardIndex]) -> None:
    characters = [(index, each) for index in indexes for each in index.board["characters"]]
    modifiers = [each for index in indexes for each in index.board["modifiers"]]
    radii = {item["radius"] for index in indexes for item in index.board["items"]}
    rings = sorted(it for it in radii - {0, ITEMS["grenade"]["radius"]} if it <= tools.LARGEST_RING)
    if not (characters or modifiers or rings):
        return
    flow = PageFlow(document, msg("GM: pieces to keep hidden"), standees.HOW if characters else "")
    for index, stats in characters:
        sheets.draw_sheet(document, flow.take(*sheets.SHEET), index, stats)
    flow.new_row(3)
    for _, stats in characters:
        figure = partial(sheets.draw_figure, stats=stats, number=0)
        standees.add_standee(document, flow, stats["name"], figure)
    flow.take(4, 0)
    for radius in rings:
        tools.blast_ring(document, flow, radius)
    flow.new_row(3)
    for modifier in modifiers:
        tools.modifier_tokens(document, flow, modifier)
