"""Full mode on phones: a seat for each character, and the GM's roster."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from companion.engine.calls import ANSWER, ActionCall
from companion.engine.prompts import Option, Prompt
from companion.engine.typed_text import clipped
from companion.engine.view import Panel, PhoneExtras, Roster, Row, Seat, Shortcut, Text
from companion.games.me_destroys.actions import proposals, unit_actions
from companion.games.me_destroys.actions.combat import AIM, SHOOT
from companion.games.me_destroys.actions.gm.roster_tools import (
    RESPAWN,
    adjust_cover,
    adjust_hp,
    set_name,
)
from companion.games.me_destroys.actions.movement import MOVE, move_by
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import short_name
from companion.games.me_destroys.model.world import World, is_standing
from companion.games.me_destroys.rules import health, rolls, units
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.games.me_destroys.rules.rolls import FURTHEST_MOVE
from companion.games.me_destroys.views import briefings, rosters
from companion.text.messages import commas, labelled, msg, msg_in

_ADJUST = "adjust"
_HP_STEPS = (-5, -1, 1, 5)
_MOVES = [
    Option(f"cm{cm}", msg("{cm} cm", cm=cm), action=move_by(cm))
    for cm in range(1, FURTHEST_MOVE + 1)
]


@lru_cache(maxsize=256, typed=True)
def _touches(key: str, name: str, seeks_cover: bool) -> tuple[tuple[Shortcut, ...], list[Option]]:
    """Cached, as a crowd has hundreds and they are the same at every press."""
    touches = [(f"{key} {step:+}", f"{step:+}", adjust_hp(key, step)) for step in _HP_STEPS]
    if seeks_cover:
        touches.append((f"{key} cover", msg("Allow cover"), adjust_cover(key, True)))
        touches.append((f"{key} no_cover", msg("Refuse cover"), adjust_cover(key, False)))
    return (
        tuple(Shortcut(label, _ADJUST, value) for value, label, _ in touches),
        [Option(value, labelled(name, label), action=call) for value, label, call in touches],
    )


def extras(
    world: World,
    board: PhoneExtras,
    turn_prompts: Callable[[Unit], list[Prompt]],
    busy: frozenset[str],
) -> tuple[PhoneExtras, tuple[Prompt, ...]]:
    """`board` is what phones show of the board in every mode."""
    playing = world.state["phase"] not in ("won", "lost")
    options: list[Option] = []
    public: dict[bool, list[Row]] = {False: [], True: []}
    private: dict[bool, list[Row]] = {False: [], True: []}
    for unit in world.state["units"]:
        row = rosters.row(world, unit, rosters.detail_of(world, unit))
        public[unit["hostile"]].append(row)
        if playing and is_standing(unit):
            shortcuts, answers = _touches(unit["id"], unit["name"], unit.get("cover") == "asked")
            options += answers
            row = Row(*row[:-1], shortcuts)
        private[unit["hostile"]].append(row)

    prompts = (
        [
            Prompt(
                _ADJUST,
                "one",
                msg_in("a figure's HP or cover", "Adjust"),
                tuple(options),
                place="phone",
            )
        ]
        if options
        else []
    )
    seats = []
    party = world.party()
    for unit, row in zip(party, public[False], strict=True):
        if "player" in unit:
            seats.append(_seat(world, unit, row, party))
            prompts += [] if unit["id"] in busy else turn_prompts(unit)
            prompts.append(_rename(unit))
    gm = (*briefings.pressure(world), *_rosters(private, compact_crowd=False), *board.gm)
    shared = (*_rosters(public, compact_crowd=True), *board.shared)
    return PhoneExtras(shared, gm, tuple(seats)), tuple(prompts)


def _rosters(rows: dict[bool, list[Row]], compact_crowd: bool) -> tuple[Panel, ...]:
    """Both are always there, even when empty, so that a TV's layout stays as it is."""
    return (
        Roster(msg("Characters"), tuple(rows[False])),
        Roster(msg_in("several", "Meeseeks"), tuple(rows[True]), compact_crowd),
    )


def _seat(world: World, unit: Unit, row: Row, party: list[Unit]) -> Seat:
    panels: list[Panel] = [Roster("", (row._replace(detail=""),)), rosters.sheet(world, unit)]
    others = [u["name"] for u in party if u.get("player") == unit["player"] and u is not unit]
    if others:
        panels.append(Text(msg("You also play {names}", names=commas(others)), "note"))
    return Seat(unit["id"], unit["name"], tuple(panels))


def turn_prompts(world: World, due: Sequence[unit_actions.UnitAction], unit: Unit) -> list[Prompt]:
    if world.state["phase"] not in unit_actions.PLAYERS_TURN:
        return []
    seat, options = unit["id"], tuple(_own_choices(world, unit, due))
    if all(option.disabled for option in options):
        return []
    text = msg("What does {name} do?", name=unit["name"])
    return [Prompt(f"turn {seat}", "one", text, options, place="phone", seat=seat)]


def _rename(unit: Unit) -> Prompt:
    seat, name = unit["id"], unit["name"]
    fits = clipped(name, units.LONGEST_NAME) == name  # a scenario may give a longer one
    longest = units.LONGEST_NAME if fits else len(name)
    rename = Prompt(f"name {seat}", "text", msg("Your name"), (), 0, longest, name, "phone", seat)
    return rename._replace(action=set_name(seat, ANSWER), display="name")


def _own_choices(world: World, unit: Unit, due: Sequence[unit_actions.UnitAction]) -> list[Option]:
    if not unit["hp"]:
        return [
            Option(RESPAWN.id, RESPAWN.label, health.respawn_rule(world, unit), RESPAWN.action())
        ]
    if not is_standing(unit):
        return []
    options = {option.id: option for option in unit_actions.options(world, due, [unit])}
    first: list[Option] = []
    if MOVE.id in options:
        first += _MOVES[: move_allowance(world, unit)]
    shoot = options.get(SHOOT.id)
    if shoot and not shoot.disabled and world.ruler.moved(world, unit) is None:
        # With no move recorded, the box's tool would list every move with every range.
        options[SHOOT.id] = shoot._replace(action=ActionCall(AIM.id))
    if MOVE.id not in options and (proposal := proposals.propose(world, unit, guessing=False)):
        first.insert(0, Option("proposed", _wording(world, proposal), action=proposal.call))
    return [*first, *options.values()]


def _wording(world: World, proposal: proposals.Proposal) -> str:
    if (shot := proposal.shot) is None:
        return proposal.text
    target, band = short_name(shot.target), rolls.band_name(world, shot.band)
    if shot.moved:
        return msg(
            "Fire at {target}, {range}, moved {cm} cm", target=target, range=band, cm=shot.moved
        )
    return msg("Fire at {target}, {range}, standing still", target=target, range=band)
