"""The round: what happens by itself as each phase begins, and after each action."""

from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.names import short_name
from companion.games.me_destroys.model.state import ObjectiveState, Phase, Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import (
    campaign,
    conditions,
    hacking,
    health,
    portals,
    spawning,
    triggers,
)
from companion.games.me_destroys.rules.context import BoardContext
from companion.text.messages import msg, msg_in, with_notes

MORTY_INSPIRED = frozenset({1, 21, 22, 33, 66, 99})
TITLES: dict[Phase, str] = {
    "ready": msg_in("phase", "Set up"),
    "spawn": msg_in("phase", "Spawns"),
    "meeseeks_move": msg("Meeseeks move"),
    "meeseeks_act": msg("Meeseeks act"),
    "players_move": msg("Players move"),
    "players_act": msg("Players act"),
}


def next_phase(world: World) -> Phase:
    """With no Meeseeks on the board, their moving and acting are passed over."""
    match world.state["phase"]:
        case "spawn" if world.hostiles():
            return "meeseeks_move"
        case "meeseeks_move" if world.hostiles():
            return "meeseeks_act"
        case "spawn" | "meeseeks_move" | "meeseeks_act":
            return "players_move"
        case "players_move":
            return "players_act"
    return "spawn"


def advance(play: BoardContext) -> None:
    leaving, phase = play.state["phase"], next_phase(play)
    play.state.pop("last_actor", None)
    play.state.pop("volley", None)
    if phase == "spawn":
        _begin_meeseeks_phase(play)
        return
    play.state["phase"] = phase
    play.shown["briefing"] = True
    play.log("phase", TITLES[phase])
    if phase == "meeseeks_act" or (phase == "players_move" and leaving != "meeseeks_act"):
        portals.collapse_portals(play, hostile=True)
    if phase == "players_move":
        _resolve(play, hostile=False)
        _clear_bodies(play)
    elif phase == "players_act":
        portals.collapse_portals(play, hostile=False)
        for unit in play.side(hostile=False):
            if play.kind(unit) == "morty":
                _roll_for_second_action(play, unit)


def begin_round(play: BoardContext) -> None:
    """What both modes do before the meters roll."""
    lapsing = hacking.hacks_at_risk(play)
    state = play.state
    state["round"] += 1
    state["phase"] = "spawn"
    play.count("rounds")
    play.log("round", msg("Round {number}", number=state["round"]))
    play.shown["briefing"] = True
    for terminal in lapsing:
        hacking.lapse(play, terminal)
    for event in play.index.board["events"]:
        if event["round"] == state["round"]:
            triggers.fire(play, event["effects"])


def _begin_meeseeks_phase(play: BoardContext) -> None:
    begin_round(play)
    for unit in play.state["units"]:
        unit.pop("moved", None)
        unit.pop("acted", None)
        unit.pop("fired", None)
        unit.pop("inspired", None)
    _resolve(play, hostile=True)
    spawning.fill_meters(play)


def _resolve(play: BoardContext, hostile: bool) -> None:
    for unit in play.side(hostile):
        if "conditions" in unit:
            conditions.resolve(play, unit)
        if unit["hp"]:
            portals.announce_recharge(play, unit)


def _clear_bodies(play: BoardContext) -> None:
    for unit in play.party():
        if unit.get("returns") == play.state["round"]:
            if health.has_lives_left(play, unit):
                text = msg("Take {name}'s body off", name=unit["name"])
            else:
                text = msg("Take {name}'s body off: no lives left", name=unit["name"])
            play.tell("body", badges.OUT, text)


def _roll_for_second_action(play: BoardContext, morty: Unit) -> None:
    result = play.roll(
        100, msg_in("what a die is rolled for", "Second action"), morty["name"], drawn=False
    )
    if result in MORTY_INSPIRED:
        morty["inspired"] = True
        play.tell(
            "morty",
            "+1",
            msg("{name} gets a second action! (D100: {result})", name=morty["name"], result=result),
            "success",
        )
        return
    text = msg("{name}: no second action (D100: {result})", name=morty["name"], result=result)
    play.log("morty", text)
    if not play.ruler.knows_positions:  # where it would crowd the map
        play.show("-", text)


def settle(play: BoardContext) -> None:
    if play.state["phase"] not in ("won", "lost"):
        _redirect_meeseeks(play)
        _check_defeat(play)


def _redirect_meeseeks(play: BoardContext) -> None:
    """Those whose objective is gone roll for another."""
    remaining = {goal["id"] for goal in spawning.goals_left(play)}
    for unit in play.state["units"]:
        if "goal" in unit and unit["goal"] not in remaining:
            working: list[str] = []
            goal = spawning.roll_goal(play, unit["name"], working)
            spawning.set_goal(unit, goal)
            play.log("redirect", with_notes(_turning(unit["name"], goal), working))
            play.show(badges.MV, _turning(short_name(unit), goal), "redirect")


def _turning(name: str, goal: ObjectiveState | None) -> str:
    return (
        msg("{name} turns to {objective}", name=name, objective=goal["name"])
        if goal
        else msg("{name} now wanders", name=name)
    )


def _check_defeat(play: BoardContext) -> None:
    ricks = [unit for unit in play.party() if play.kind(unit) == "rick"]
    if any(rick["hp"] for rick in ricks):
        play.state["spared"] = False
    elif ricks and not play.state["spared"]:
        campaign.lose(play, msg("Every Rick is down"))
