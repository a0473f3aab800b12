"""Which fixtures can be used, and a terminal's meter: filling it, and what sends it back to 0."""

from companion.engine.prompts import Option
from companion.games.me_destroys.model.state import FixtureKind, FixtureState, Hack, Unit
from companion.games.me_destroys.model.wording import amount_badge, dice_formula
from companion.games.me_destroys.model.world import World, find
from companion.games.me_destroys.rules.context import BoardContext
from companion.text.messages import capitalized, labelled, msg, msg_in


def fixture_rule(fixture: FixtureState) -> str:
    if fixture["locked"]:
        return msg("{thing} is locked.", thing=fixture["name"])
    if fixture["used"] and fixture["kind"] != "exit":
        if fixture["kind"] == "terminal":
            return msg("{thing} has already been hacked.", thing=fixture["name"])
        return msg("{thing} has already been pressed.", thing=fixture["name"])
    return ""


def within_reach(world: World, unit: Unit | None, *kinds: FixtureKind) -> list[FixtureState]:
    """With no figure given, or the GM overruling, that is all of them."""
    fixtures = world.fixtures(*kinds)
    if unit is None or world.widened:
        return fixtures
    return [fixture for fixture in fixtures if world.ruler.reaches(world, unit, fixture)]


def choose_fixture(
    play: BoardContext, text: str, *kinds: FixtureKind, user: Unit | None = None
) -> FixtureState:
    choices = [
        (Option(f["id"], capitalized(f["name"]), fixture_rule(f)), f)
        for f in within_reach(play, user, *kinds)
    ]
    return play.choose("fixture", text, choices)


def hacking_rule(world: World, terminal: FixtureState, hacker: str | None = None) -> str:
    if rule := fixture_rule(terminal):
        return rule
    if terminal.get("rolled") == world.state["round"]:
        return msg("A terminal takes one roll a round.")
    started_by = terminal["hack"]["by"] if "hack" in terminal else ""
    if hacker is not None and started_by not in ("", hacker):
        if other := find(world.state["units"], started_by):
            return msg("A hack cannot be handed over: {name} began it.", name=other["name"])
        return msg("A hack cannot be handed over: another began it.")
    return ""


def meter_of(terminal: FixtureState) -> int:
    return terminal["hack"]["meter"] if "hack" in terminal else 0


def progress(terminal: FixtureState) -> str:
    return f"{meter_of(terminal)}/{terminal['level']}"


def choose_terminal(play: BoardContext, user: Unit | None = None) -> FixtureState:
    terminals, hacker = within_reach(play, user, "terminal"), user["id"] if user else None
    choices = [
        (
            Option(
                t["id"],
                labelled(capitalized(t["name"]), progress(t)),
                hacking_rule(play, t, hacker),
            ),
            t,
        )
        for t in terminals
    ]
    begun = [o.id for o, terminal in choices if "hack" in terminal and not o.disabled]
    return play.choose("terminal", msg("Which terminal?"), choices, begun[0] if begun else "")


def roll_hack(play: BoardContext, terminal: FixtureState, hacker: str, name: str, die: int) -> bool:
    """Add one roll to the meter, and say whether that reaches the level."""
    before = meter_of(terminal)
    result = play.roll(die, msg_in("what a die is rolled for", "Hack"))
    terminal["hack"] = Hack(by=hacker, meter=before + result)
    terminal["rolled"] = play.state["round"]
    working = f"{before} + {result} = {progress(terminal)}"
    play.log(
        "hack",
        msg(
            "{name} hacks {thing} with a {die}: {working}",
            name=name,
            thing=terminal["name"],
            die=dice_formula(die),
            working=working,
        ),
        "roll",
    )
    if meter_of(terminal) >= terminal["level"]:
        return True
    play.show(
        amount_badge("+", result),
        msg(
            "{name} hacks {thing}: {progress}",
            name=name,
            thing=terminal["name"],
            progress=progress(terminal),
        ),
        "hack",
    )
    return False


def hacks_at_risk(world: World) -> list[FixtureState]:
    """Those that have had no roll this round. A meter that the GM set waits for its hacker."""
    begun = (f for f in world.state["fixtures"] if "hack" in f and f["hack"]["by"])
    return [terminal for terminal in begun if terminal.get("rolled") != world.state["round"]]


def lapse(play: BoardContext, terminal: FixtureState) -> None:
    del terminal["hack"]
    play.tell("hack_lapsed", "0", msg("The hack on {thing} lapses", thing=terminal["name"]), "miss")


def abandon_hacks(play: BoardContext, hacker: str) -> None:
    for fixture in play.state["fixtures"]:
        if "hack" in fixture and fixture["hack"]["by"] == hacker:
            lapse(play, fixture)
