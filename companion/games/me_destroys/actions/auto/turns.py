"""Auto mode's round: what a tap does, whose turn it is, and what follows by itself."""

from math import dist
from typing import NamedTuple

from companion.engine.calls import action
from companion.games.me_destroys.actions import proposals, unit_actions
from companion.games.me_destroys.actions.auto import act_plans, deeds, meeseeks, move_plans, moves
from companion.games.me_destroys.actions.auto.plan import Plan
from companion.games.me_destroys.model.positions import place_of, where
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.world import World, is_standing
from companion.games.me_destroys.rules import campaign, health, placing, rounds
from companion.games.me_destroys.rules.context import BoardContext


class Turn(NamedTuple):
    unit: Unit
    plans: list[Plan]  # the proposal first. A move's others are worked out only for a screen


def waiting(world: World) -> list[Unit]:
    """The players' characters that have yet to move, or to act. One may have asked to be first."""
    phase = world.state["phase"]
    if phase not in unit_actions.PLAYERS_TURN:
        return []
    party = world.free_party()
    party.sort(key=lambda unit: unit["id"] != world.state.get("goes_first"))
    if phase == "players_move":
        return [unit for unit in party if "moved" not in unit]
    return [unit for unit in party if unit_actions.actions_left(world, unit) > 0]


def turn_of(world: World, unit: Unit) -> Turn:
    if world.state["phase"] == "players_move":
        return Turn(unit, [move_plans.proposed_move(world, unit)])
    return Turn(unit, act_plans.actions_for(world, unit))


def current(world: World) -> Turn | None:
    """Whose proposal is on the box."""
    units = waiting(world)
    if not units:
        return None
    if units[0]["id"] == world.state.get("goes_first"):
        return turn_of(world, units[0])
    return (_next_to_move if world.state["phase"] == "players_move" else _next_to_act)(world, units)


def _next_to_move(world: World, units: list[Unit]) -> Turn:
    """One who is hemmed in waits for the others. With only leaving to do, all go at one tap."""
    if len(units) > 1 and campaign.is_clear(world) and not any("bound" in it for it in units):
        return Turn(units[0], [Plan("all", "Clear! Everyone to an exit", go_all())])
    for unit in units:
        if not (turn := turn_of(world, unit)).plans[0].is_detour:
            break
    return turn


def _next_to_act(world: World, units: list[Unit]) -> Turn | None:
    """Nobody is asked who can do nothing, or nothing that matters on a clear board."""
    for unit in units:
        turn = turn_of(world, unit)
        matters = turn.plans[0].worth >= act_plans.A_JOB or not campaign.is_clear(world)
        if len(turn.plans) > 1 and matters:
            return turn
    return None


@action("go_all")
def go_all(play: BoardContext) -> None:
    """The nearest to an exit go first, to make room."""
    exits = [place_of(play, way_out) for way_out in play.fixtures("exit")]
    for unit in sorted(
        waiting(play), key=lambda it: min((dist(where(it), at) for at in exits), default=0)
    ):
        if is_standing(unit):
            moves.move(play, unit, move_plans.destination(play, unit)[0], False)
            placing.keep_in_step(play)


@action("go_first")
def go_first(play: BoardContext, key: str) -> None:
    play.state["goes_first"] = key
    play.tell("turn", "NOW", f"{proposals.standing(play, key)['name']} goes next")


def advance(play: BoardContext) -> None:
    """One tap spawns and moves the Meeseeks, and one more has them act."""
    if play.state["phase"] != "meeseeks_move":
        _next_phase(play)
        placing.keep_in_step(play)
        if play.hostiles():
            _next_phase(play)
            meeseeks.move_all(play)
            return
    elif play.hostiles():
        _next_phase(play)
        meeseeks.act_all(play)
    _draw_consequences(play)
    if play.state["phase"] in unit_actions.MEESEEKS_TURN:
        _begin_players_phase(play)


def _next_phase(play: BoardContext) -> None:
    play.state.pop("goes_first", None)
    rounds.advance(play)


def _begin_players_phase(play: BoardContext) -> None:
    _next_phase(play)
    _draw_consequences(play)
    for unit in play.party() if play.state["phase"] == "players_move" else ():
        if not unit["hp"] and not health.respawn_rule(play, unit):
            health.respawn(play, unit)


def settle(play: BoardContext) -> None:
    placing.keep_in_step(play)
    if "mustered" not in play.state:
        placing.muster(play)
    _draw_consequences(play)
    if play.state["phase"] == "players_move" and not waiting(play):
        for unit in _on_errands(play):
            moves.move(play, unit, move_plans.destination(play, unit)[0], False)
        _next_phase(play)
        _run_errands(play)
        _draw_consequences(play)


def _on_errands(world: World) -> list[Unit]:
    return [unit for unit in world.side(hostile=False) if "errand" in unit]


def _run_errands(play: BoardContext) -> None:
    """An errand is done when its button is pressed, or when the board is clear."""
    for unit in _on_errands(play):
        while is_standing(unit) and unit_actions.actions_left(play, unit) > 0:
            plan = act_plans.actions_for(play, unit)[0]
            if plan.id == "pass":
                break
            deeds.do.run(play, *plan.call.arguments)
            placing.keep_in_step(play)
        is_pressed = "bound" in unit and not moves.remembered(play, unit)
        if is_standing(unit) and (is_pressed or campaign.is_clear(play)):
            health.end_errand(play, unit)


def _draw_consequences(play: BoardContext) -> None:
    """An ending is declared as it comes about, and not again once a GM has overruled it."""
    placing.keep_in_step(play)
    rounds.settle(play)
    state = play.state
    for unit in play.party():
        if "bound" in unit and "errand" not in unit and not moves.remembered(play, unit):
            del unit["bound"]
    if state["phase"] in ("ready", "won", "lost"):
        return
    ending = "won" if campaign.can_be_won(play) else "left" if _is_abandoned(play) else ""
    if ending != state.get("ending", ""):
        state["ending"] = ending
        if ending == "won":
            campaign.win(play)
        elif ending:
            campaign.lose(play, "No Rick is left to finish the job")


def _is_abandoned(world: World) -> bool:
    ricks = [unit for unit in world.party() if world.kind(unit) == "rick"]
    return not any(
        is_standing(rick) or (not rick["hp"] and health.has_lives_left(world, rick))
        for rick in ricks
    )
