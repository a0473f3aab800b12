"""What the box shows and asks in auto mode."""

from collections.abc import Sequence

from companion.engine.calls import PageCall
from companion.engine.prompts import Option
from companion.engine.view import Callout, Callouts, Card, Panel, Text
from companion.games.me_destroys.actions.auto.turns import Turn
from companion.games.me_destroys.model.positions import figures, ground, where
from companion.games.me_destroys.model.scenario import hint_for
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import (
    dice_formula,
    hp_label,
    short_name,
    with_conditions,
)
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import campaign, jobs, rolls
from companion.games.me_destroys.views import pages, panels, stars
from companion.games.me_destroys.views.auto import board
from companion.games.me_destroys.views.auto.results import result
from companion.games.me_destroys.views.guide import HOW_TO_LOSE
from companion.games.me_destroys.views.laying_out import list_of_pieces
from companion.games.me_destroys.views.looks import standee_of
from companion.text.messages import commas, labelled, lines, msg, msg_in, sentences


def _hint(world: World) -> list[Panel]:
    """The board's own, else the next thing that victory needs."""
    done = {it["id"] for it in world.state["fixtures"] if it["used"]}
    done |= {it["id"] for it in world.state["objectives"] if it["done"]}
    needed = [it["name"] for it in jobs.Jobs(world).needed]
    plain = msg("Try this: {place}.", place=needed[0]) if needed else campaign.victory_rule(world)
    return [Card("story", msg("A hint"), hint_for(world.index.board, done) or plain)]


def _rolls(world: World) -> list[Panel]:
    return [Text(line) for line in world.state.get("rolls", ())]


def _whole_map(world: World) -> list[Panel]:
    drawn, grid = board.at_rest(world), ground(world)
    marks = tuple(mark._replace(named=mark.kind != "marker") for mark in drawn.marks)
    squares = commas(
        msg("{name} at {square}", name=short_name(it), square=grid.square(where(it)))
        for it in figures(world)
    )
    return [drawn._replace(marks=marks, legend=True), Text(squares, "list")]


HINT = pages.Topic("hint", msg("A hint"), _hint, exists=lambda world: True)
ROLLS = pages.Topic("rolls", msg("The last rolls"), _rolls, exists=lambda w: w.state.get("rolls"))
MAP = pages.Topic("map", msg("The whole map"), _whole_map, exists=lambda world: True)


def reading(world: World) -> list[Option]:
    topics = (ROLLS, HINT, MAP) if world.state.get("rolls") else (HINT, MAP)
    return [Option(topic.id, topic.title, action=PageCall(topic.id)) for topic in topics]


def _stories(world: World) -> list[Panel]:
    return [Card("story", title, text) for title, text in world.state["shown"].get("stories", ())]


def _stakes(world: World) -> list[Panel]:
    """What wins the board, and what loses it."""
    to_win = lines(goal.name for goal in panels.goals(world) if goal.required)
    to_lose = [HOW_TO_LOSE]
    if world.fixtures("exit"):
        damage = dice_formula(rolls.ESCAPE_DIE, rolls.ESCAPE_BONUS)
        to_lose.append(msg("A Meeseeks that gets out costs each Rick {damage} HP.", damage=damage))
    return [
        Card("trophy", msg("To win"), to_win),
        Card("skull", msg("To lose"), sentences(to_lose)),
        *stars.to_beat(world),
    ]


def finishing_scene(world: World, label: str) -> list[Panel]:
    proposal = Callouts((Callout(msg_in("badge", "GO"), label),))
    return [*_stories(world), board.with_figures(world), *result(world), proposal]


def _health(unit: Unit) -> str:
    return labelled(short_name(unit), hp_label(unit["hp"]))


def scene(world: World) -> list[Panel]:
    """While the box proposes nothing."""
    if world.state["phase"] == "ready":
        briefing = [*_stories(world), *_stakes(world), *list_of_pieces(world.index.board)]
        return [*briefing, board.for_set_up(world), *result(world)]
    drawn, told = board.with_figures(world), result(world)
    if world.state["phase"] == "meeseeks_move":
        return [*_stories(world), drawn, *(told or [Text(msg("The Meeseeks hold their ground"))])]
    warnings = panels.lapse_warnings(world) if world.state["phase"] == "players_act" else []
    health = lines(map(_health, world.party()))
    told += [Callouts(tuple(warnings))] if warnings else [Text(health, "aside")]
    return [*_stories(world), drawn, *told]


def ending(world: World, verdict: Sequence[Panel]) -> list[Panel]:
    """The last blow is replayed before the verdict."""
    return [*verdict, board.with_figures(world)._replace(replay_only=True)]


def turn_title(turn: Turn) -> str:
    return with_conditions(_health(turn.unit), turn.unit)


def turn_scene(world: World, turn: Turn, label: str) -> list[Panel]:
    look, badge = standee_of(world, turn.unit)
    proposal = Callouts((Callout(badge, label, look),))
    return [*_stories(world), board.for_turn(world, turn), *result(world), proposal]
