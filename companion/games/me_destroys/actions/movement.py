"""Moving, cover, route markers and exits."""

from companion.engine.prompts import GM_ONLY, Option
from companion.games.me_destroys.actions.unit_actions import (
    MEESEEKS_TURN,
    MOVING,
    PLAYERS_TURN,
    UnitAction,
    against_all,
)
from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import triggers
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.cover import in_cover, set_cover
from companion.games.me_destroys.rules.hacking import abandon_hacks, choose_fixture, fixture_rule


def leave_position(play: BoardContext, unit: Unit) -> None:
    if unit.pop("cover", None) == "granted":
        play.tell("cover", "!", f"{unit['name']} leaves cover")
    abandon_hacks(play, unit["id"])


def _move(play: BoardContext, unit: Unit, _: Item) -> None:
    """The answer is the round's total, so a move can be entered in parts."""
    before, most = unit.get("moved", 0), move_allowance(play, unit)
    choices: list[tuple[Option, int | None]] = [
        (Option(f"cm{cm}", f"Up to {cm} cm" if cm else "Stays put"), cm)
        for cm in range(min(before, most), most + 1)
    ]
    rule = f"{unit['name']} moves at most {most} cm a round."
    choices.append((Option("further", "Further", rule), None))
    moved = play.choose("distance", f"{unit['name']}'s move this round?", choices, f"cm{most}")
    if moved is None:
        moved = play.number("further", "How many cm?", most + 1, most + 99, most + 1)
    unit["moved"] = moved
    text = f"moves {moved} cm, so shoots at {-moved}" if moved else "stays put"
    play.tell("move", "MV", f"{unit['name']} {text}")
    if moved > before:
        leave_position(play, unit)


def _cover_rule(world: World, unit: Unit, _: Item) -> str:
    return f"{unit['name']} is already in cover." if in_cover(unit) else ""


def _seek_cover(play: BoardContext, unit: Unit, _: Item) -> None:
    """From the GM it is an approval; from a player's phone, a request."""
    if play.seat == GM_ONLY:
        rule_on_cover(play, unit, granted=True)
    else:
        unit["cover"] = "asked"
        play.tell("cover", "?", f"{unit['name']} seeks cover, if the GM agrees")


def rule_on_cover(play: BoardContext, unit: Unit, granted: bool) -> None:
    set_cover(unit, granted)
    play.tell(
        "cover",
        "OK" if granted else "NO",
        f"{unit['name']} {'is in' if granted else 'has no'} cover",
    )


def next_marker(world: World, unit: Unit) -> int | None:
    markers = world.index.markers.get(unit.get("goal", ""), ())
    passed = unit.get("markers_passed", 0)
    return markers[passed] if passed < len(markers) else None


def _reach_marker(play: BoardContext, unit: Unit, _: Item) -> None:
    reached = next_marker(play, unit)
    unit["markers_passed"] = unit.get("markers_passed", 0) + 1
    following = next_marker(play, unit)
    onward = "its objective" if following is None else f"marker {following}"
    play.tell("marker", "MV", f"{unit['name']} reaches marker {reached}. On to {onward}")


def _exit_rule(world: World, unit: Unit, _: Item) -> str:
    return against_all(map(fixture_rule, world.fixtures("exit")))


def _exit(play: BoardContext, unit: Unit, _: Item) -> None:
    way_out = choose_fixture(play, "By which exit?", "exit")
    play.tell("exit", "OUT", f"{unit['name']} leaves by {way_out['name']}", "success")
    unit["exited"] = True
    unit.pop("cover", None)
    abandon_hacks(play, unit["id"])
    if not way_out["used"]:
        triggers.use(play, way_out, unit)


MOVE = UnitAction("move", "Move", "Who moves?", _move, MOVING, takes_action=False)
COVER = UnitAction(
    "cover", "Take cover", "Who takes cover?", _seek_cover, MOVING, False, rule=_cover_rule
)
MARKER = UnitAction(
    "marker",
    "Reach a route marker",
    "Who reaches its next marker?",
    _reach_marker,
    MEESEEKS_TURN,
    takes_action=False,
    needs=lambda world: world.index.markers,
    suits=lambda world, unit: next_marker(world, unit) is not None,
)
EXIT = UnitAction(
    "exit",
    "Reach an exit",
    "Who leaves the board?",
    _exit,
    PLAYERS_TURN,
    takes_action=False,
    needs=lambda world: world.fixtures("exit"),
    suits=lambda world, unit: not unit["hostile"],
    rule=_exit_rule,
)
