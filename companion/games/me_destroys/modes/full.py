"""Full mode: the box tracks every figure, and offers every rule."""

from functools import partial
from typing import Any

from companion.engine.calls import ActionCall, WayOut, action
from companion.engine.definition import ViewContext
from companion.engine.prompts import Option, Prompt, Refusal
from companion.engine.setup import Setup
from companion.engine.view import Panel, PhoneExtras, View
from companion.games.me_destroys.actions import (
    combat,
    movement,
    portals,
    proposals,
    tools,
    unit_actions,
    volley,
)
from companion.games.me_destroys.actions.catalogue import UNIT_ACTIONS
from companion.games.me_destroys.actions.gm import (
    board_tools,
    dice_tools,
    edit_numbers,
    roster_tools,
)
from companion.games.me_destroys.model.house_rules import (
    MORTIES,
    MOST_CHAMBERS,
    MOST_MORTIES,
    PLAYERS,
)
from companion.games.me_destroys.model.scenario import open_board
from companion.games.me_destroys.model.state import MOST_RICKS, State, Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.modes.base import BoardRules
from companion.games.me_destroys.rules import campaign, rounds, units
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.views import briefings, pages, phones, rosters
from companion.games.me_destroys.views import volley as volley_view
from companion.text.messages import msg, msg_in, plural, with_notes

_USUAL_RICKS = 2

_UNIT_TOOLS = tuple(map(unit_actions.tool_for, UNIT_ACTIONS))
_OVERRULE = tools.overrule_tool(*_UNIT_TOOLS, roster_tools.RESPAWN, board_tools.VICTORY)
TOPICS = (
    pages.Topic("party", msg("Characters"), rosters.party_sheets),
    pages.Topic("crowd", msg_in("several", "Meeseeks"), rosters.crowd_in_full),
    *pages.BOARD_TOPICS,
)
# Listed before the phase's own actions, and only when they are due.
_URGENT = (
    board_tools.VICTORY_WHEN_CLEAR,
    roster_tools.JUDGE_COVER_WHEN_ASKED,
    roster_tools.RESPAWN_WHEN_DUE,
)


def gm_tools(add: tools.Tool, overrule: tools.Tool) -> tools.Tool:
    return tools.group(
        "gm",
        msg("GM tools"),
        roster_tools.HEAL,
        board_tools.CHAMBER,
        tools.group(
            "gear",
            msg("Items and modifiers"),
            roster_tools.GIVE_ITEM,
            roster_tools.ADD_MODIFIER,
            roster_tools.TAKE_ITEM,
            roster_tools.REMOVE_MODIFIER,
            roster_tools.JUDGE_COVER,
        ),
        tools.group(
            "figures",
            msg("Figures"),
            roster_tools.JOIN,
            board_tools.SPAWN,
            roster_tools.SET_GOAL,
            roster_tools.END_ERRAND,
            roster_tools.RESPAWN,
            roster_tools.BRING_BACK,
            roster_tools.RENAME,
            roster_tools.REASSIGN,
            roster_tools.LEAVE,
            roster_tools.REMOVE,
        ),
        tools.group(
            "board",
            msg("Board"),
            board_tools.OBJECTIVE,
            board_tools.CLUE,
            board_tools.SET_OFF,
            board_tools.DOOR,
            board_tools.LOCK,
            add,
            board_tools.REMOVE,
            board_tools.VICTORY,
            board_tools.DEFEAT,
        ),
        tools.group(
            "dice",
            msg("Dice"),
            dice_tools.ANY_DIE,
            dice_tools.OWN_DICE,
            dice_tools.GRENADE,
            dice_tools.PORTAL,
        ),
        edit_numbers.CHANGE,
        overrule,
    )


_GM_TOOLS = gm_tools(board_tools.ADD, _OVERRULE)


@action("begin", WayOut(leave=""))
def _begin(play: BoardContext, ricks: int | None = None, morties: int = 0) -> None:
    gather_party(play, ricks, morties)
    campaign.begin_board(play)


def gather_party(
    play: BoardContext, ricks: int | None, morties: int, suggested_morties: int = 0
) -> None:
    """Given the Ricks, it asks nothing."""
    if ricks is None:
        ricks = play.number("ricks", msg("How many Ricks?"), 1, MOST_RICKS, _USUAL_RICKS)
        morties = play.number(
            "morties", msg("How many Morties?"), 0, MOST_MORTIES, suggested_morties
        )
        if not play.fixed.has_scenario:
            usual = len(play.state["chambers"])
            chambers = play.number("chambers", msg("How many chambers?"), 1, MOST_CHAMBERS, usual)
            campaign.lay_out(play.state, open_board(chambers))
    for profile in ["rick"] * ricks + ["morty"] * morties:
        units.add_character(play, profile, units.new_player(play))


def party_of(setup: Setup) -> tuple[int | None, int]:
    """The Ricks, or None if they are to be asked for, and the Morties."""
    players, morties = PLAYERS.of(setup), MORTIES.of(setup) or 0
    ricks = _USUAL_RICKS if players is None else players
    if not 1 <= ricks <= MOST_RICKS:
        raise Refusal(
            msg(
                "Me Destroys starts with 1 to {most} players, not {number}.",
                most=MOST_RICKS,
                number=ricks,
            )
        )
    if not 0 <= morties <= MOST_MORTIES:
        raise Refusal(
            msg(
                "Me Destroys starts with 0 to {most} Morties, not {number}.",
                most=MOST_MORTIES,
                number=morties,
            )
        )
    return None if setup.ask else ricks, morties


class FullMode(BoardRules):
    tracks_units = True
    topics = TOPICS
    all_tools = (
        volley.VOLLEY,
        *_URGENT,
        *_UNIT_TOOLS,
        board_tools.DOOR,
        roster_tools.WOUND,
        _GM_TOOLS,
        _OVERRULE,
    )
    unlisted = (
        _begin,
        *proposals.ACTIONS,
        *volley.ACTIONS,
        unit_actions.tool_for(combat.AIM).action,
        movement.move_by,
        roster_tools.wound_again,
        combat.blast,
        combat.fumble,
        portals.landing,
        roster_tools.adjust_hp,
        roster_tools.adjust_cover,
        roster_tools.set_name,
    )

    def opening(self, setup: Setup) -> ActionCall:
        return _begin(*party_of(setup))

    def advance(self, play: BoardContext) -> None:
        rounds.advance(play)

    def settle(self, play: BoardContext) -> None:
        rounds.settle(play)
        volley.settle(play)

    def heading(self, world: World) -> tuple[str, str]:
        following = rounds.next_phase(world)
        new_round = msg("Next round") if world.state["round"] else msg("First round")
        tap: str = new_round if following == "spawn" else rounds.TITLES[following]
        if waiting := unit_actions.yet_to_act(world):
            tap = with_notes(
                tap, [plural(len(waiting), "{count} yet to act", "{count} yet to act")]
            )
        return rounds.TITLES[world.state["phase"]], tap

    def scene(self, world: World) -> list[Panel]:
        return briefings.scene(world)

    def tool_options(self, world: World) -> list[Option]:
        now = unit_actions.options(
            world, unit_actions.due(world, UNIT_ACTIONS), unit_actions.whose_turn(world)
        )
        overrule = [_OVERRULE] if any(option.disabled for option in now) else []
        wounds = roster_tools.wound_options(world)
        acting = world.state["phase"] in unit_actions.ACTING
        return [
            *tools.options(world, [volley.VOLLEY, *_URGENT]),
            *([*wounds, *now] if acting else [*now, *wounds]),
            *tools.options(world, [] if acting else [board_tools.DOOR]),
            pages.LOOK_UP,
            *tools.options(world, [_GM_TOOLS, *overrule]),
        ]

    def likeliest_tool(self, world: World, ids: list[str]) -> str:
        """What waits for the GM comes before a volley. With no enemy, so does any task."""
        likely = [tool.id for tool in _URGENT]
        if not world.hostiles() and world.state["phase"] in unit_actions.ACTING:
            likely += [act.id for act in UNIT_ACTIONS]
        return next((key for key in likely if key in ids), ids[0])

    def view(self, state: State, context: ViewContext) -> View:
        view, world = super().view(state, context), self.world(state)
        if context.asked or (proposal := volley.current(world)) is None:
            return view
        _, tools_prompt, *for_phones = view.prompts
        if context.phones:
            for_phones += volley_view.for_the_gms_phone(world, proposal)
        on_box = (*volley_view.prompts(world, proposal), tools_prompt._replace(place="menu"))
        return view._replace(
            title=volley_view.title(world, proposal),
            panels=tuple(volley_view.scene(world, proposal)),
            prompts=(*on_box, *for_phones),
        )

    def for_phones(
        self, world: World, busy: frozenset[str]
    ) -> tuple[PhoneExtras, tuple[Prompt, ...]]:
        board, reading = super().for_phones(world, busy)
        due = unit_actions.due(world, UNIT_ACTIONS)
        extras, prompts = phones.extras(
            world, board, partial(phones.turn_prompts, world, due), busy
        )
        return extras, (*prompts, *reading)

    def summary(self, state: State) -> dict[str, Any]:
        return super().summary(state) | figures_summary(self.world(state))


def figures_summary(world: World) -> dict[str, Any]:
    def brief(unit: Unit) -> dict[str, Any]:
        return {"id": unit["id"], "name": unit["name"], "hp": unit["hp"]}

    characters = [
        brief(unit) | {"kind": world.kind(unit), "exited": "exited" in unit, "items": unit["items"]}
        for unit in world.party()
    ]
    meeseeks = [brief(unit) | {"objective": unit.get("goal")} for unit in world.hostiles()]
    return {"phase": world.state["phase"], "characters": characters, "meeseeks": meeseeks}
