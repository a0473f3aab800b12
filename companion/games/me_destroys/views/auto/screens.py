"""What the box shows and asks in auto mode."""

from typing import Literal

from companion.engine.calls import ANSWER, PageCall
from companion.engine.prompts import Option, Prompt
from companion.engine.view import Callout, Callouts, Card, Panel, Text
from companion.games.me_destroys.actions.auto import act_plans, meeseeks, move_plans, moves, turns
from companion.games.me_destroys.actions.auto.corrections import CORRECT
from companion.games.me_destroys.actions.auto.plan import Plan
from companion.games.me_destroys.actions.auto.turns import Turn
from companion.games.me_destroys.model.positions import figures, ground, where
from companion.games.me_destroys.model.scenario import hint_for
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import (
    conditions_in_brackets,
    listed,
    short_name,
    the,
)
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import campaign, jobs
from companion.games.me_destroys.views import pages, panels
from companion.games.me_destroys.views.auto import board

_MOST_ACTIONS_LISTED = 16


def _hint(world: World) -> list[Panel]:
    """The board's own, else the next thing that victory needs."""
    done = {it["id"] for it in world.state["fixtures"] if it["used"]}
    done |= {it["id"] for it in world.state["objectives"] if it["done"]}
    needed = [the(it["name"]) for it in jobs.usable(world) if jobs.is_needed(world, it)]
    plain = f"Try {needed[0]}." if needed else campaign.victory_rule(world)
    return [Card("story", "A hint", hint_for(world.index.board, done) or plain)]


def _rolls(world: World) -> list[Panel]:
    return [Text(line) for line in world.state.get("rolls", ())]


def _whole_map(world: World) -> list[Panel]:
    drawn = board.with_figures(world)._replace(focus=None, arrows=(), legend=True)
    return [drawn, Text(_squares(world, figures(world), "at"), "list")]


HINT = pages.Topic("hint", "A hint", _hint, exists=lambda world: True)
ROLLS = pages.Topic("rolls", "The last rolls", _rolls, exists=lambda w: w.state.get("rolls"))
MAP = pages.Topic("map", "The whole map", _whole_map, exists=lambda world: True)


def reading(world: World) -> list[Option]:
    topics = (ROLLS, HINT, MAP) if world.state.get("rolls") else (HINT, MAP)
    return [Option(topic.id, topic.title, action=PageCall(topic.id)) for topic in topics]


def _squares(world: World, units: list[Unit], word: str) -> str:
    terrain = ground(world)

    def entry(unit: Unit) -> str:
        flaws = (
            conditions_in_brackets(unit)
            if unit["id"] in world.state["shown"].get("new", ())
            else ""
        )
        return f"{short_name(unit)} {word} {terrain.square(where(unit))}{flaws}"

    return listed(map(entry, units))


def result(world: World) -> list[Panel]:
    """What the last step did, and where it has put the miniatures."""
    shown, phase = world.state["shown"], world.state["phase"]
    placed = [unit for unit in figures(world) if unit["id"] in shown.get("placed", ())]
    new = [unit for unit in placed if unit["id"] in shown.get("new", ()) and phase != "ready"]
    moved = [unit for unit in placed if unit not in new]
    news = [*shown.get("digest", ()), *(text for _, text in shown.get("lines", ()))]
    squares = [_squares(world, moved, "to")] if moved else []
    squares += [f"New: {_squares(world, new, 'to')}"] if new else []
    if phase in ("ready", "meeseeks_move"):
        return [*_sentences(news, "note"), *_sentences(squares, "list")]
    leaving = [it for it in world.hostiles() if meeseeks.could_escape_next_round(world, it)]
    warning = [f"At the exit: {listed(map(short_name, leaving))}!"] if leaving else []
    return _sentences([*news, *squares, *warning], "note")


def _sentences(lines: list[str], style: Literal["note", "list"]) -> list[Panel]:
    text = " ".join(line if line[-1] in ".!" else f"{line}." for line in lines)
    return [Text(text.removesuffix("."), style)] if text else []


def _stories(world: World) -> list[Panel]:
    return [Card("story", title, text) for title, text in world.state["shown"].get("stories", ())]


def scene(world: World) -> list[Panel]:
    """While the box proposes nothing."""
    drawn = board.with_figures(world)
    if world.state["phase"] == "ready":
        key = Text("Board layout has the map's key", "note")
        return [*_stories(world), drawn._replace(focus=None), *reversed(result(world)), key]
    told = result(world)
    if world.state["phase"] == "meeseeks_move":
        return [*_stories(world), drawn, *(told or [Text("The Meeseeks hold their ground")])]
    warnings = panels.lapse_warnings(world) if world.state["phase"] == "players_act" else []
    health = listed(f"{board.label_of(unit)} {unit['hp']}" for unit in world.party())
    told += [Callouts(tuple(warnings))] if warnings else [Text(f"HP: {health}", "note")]
    stories = _stories(world)
    return [*stories, *told] if stories else [drawn, *told]


def turn_title(turn: Turn) -> str:
    return f"{short_name(turn.unit)}: {turn.unit['hp']} HP{conditions_in_brackets(turn.unit)}"


def turn_scene(world: World, turn: Turn) -> list[Panel]:
    proposal = Callouts((Callout(board.label_of(turn.unit), turn.plans[0].label),))
    drawn = board.for_turn(world, turn)
    if stories := _stories(world):
        return [*stories, *result(world), drawn, proposal]
    return [drawn, *result(world), proposal]


def other_plans(world: World, turn: Turn) -> list[Plan]:
    if world.state["phase"] == "players_move":
        return move_plans.other_moves(world, turn.unit, turn.plans[0])
    return act_plans.varied(turn.plans[1:])[:_MOST_ACTIONS_LISTED]


def pointing(world: World, key: str, text: str, unit: Unit, options: list[Option]) -> Prompt:
    is_move = world.state["phase"] == "players_move"
    at_point = moves.go_to_point if is_move else act_plans.act_at_point
    first = options[0].id
    return Prompt(
        key, "point", text, tuple(options), default=first, action=at_point(unit["id"], ANSWER)
    )


def turn_prompts(world: World, turn: Turn) -> tuple[Prompt, Prompt]:
    unit, proposal = turn.unit, turn.plans[0]
    options = [plan.option for plan in other_plans(world, turn)]
    options += [
        Option(f"first:{it['id']}", f"{short_name(it)} goes first", action=turns.go_first(it["id"]))
        for it in turns.waiting(world)
        if it is not unit
    ]
    options += [*reading(world), Option(CORRECT.id, CORRECT.label, action=CORRECT.action())]
    return (
        Prompt("next", "confirm", proposal.verb, guard=True, action=proposal.call),
        pointing(world, "change", "Change", unit, options)._replace(place="hold"),
    )
