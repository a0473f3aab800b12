"""Auto mode on phones: the map for everyone, and each seat's own proposal, reach and odds."""

from companion.engine.prompts import Prompt
from companion.engine.view import PhoneExtras, Seat
from companion.games.me_destroys.actions.auto import turns
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.views import phones
from companion.games.me_destroys.views.auto import board, screens


def extras(
    world: World, of_board: PhoneExtras, busy: frozenset[str]
) -> tuple[PhoneExtras, tuple[Prompt, ...]]:
    due = {unit["id"]: turns.turn_of(world, unit) for unit in turns.waiting(world)}

    def turn_prompts(unit: Unit) -> list[Prompt]:
        if (turn := due.get(seat := unit["id"])) is None:
            return []
        options = [plan.option for plan in (turn.plans[0], *screens.other_plans(world, turn))]
        is_move = world.state["phase"] == "players_move"
        text = f"Where does {unit['name']} go?" if is_move else f"What does {unit['name']} do?"
        prompt = screens.pointing(world, f"turn {seat}", text, unit, options)
        return [prompt._replace(place="phone", seat=seat)]

    def with_map(seat: Seat) -> Seat:
        if seat.id not in due:
            return seat
        return seat._replace(
            panels=(board.for_turn(world, due[seat.id], on_a_phone=True), *seat.panels)
        )

    found, prompts = phones.extras(world, of_board, turn_prompts, busy)
    return found._replace(seats=tuple(map(with_map, found.seats))), prompts
