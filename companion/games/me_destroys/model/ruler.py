"""Where range, sight, cover, reach and movement come from.

Rules and actions put every question about positions to `world.ruler`. This one has no map: it
answers from what the table has declared, allows whatever only the table can judge, and gives None
where an action must ask. A mode that knows the positions overrides it, and nothing is then asked.
"""

from typing import TYPE_CHECKING

from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import FixtureState, Unit

if TYPE_CHECKING:
    from companion.games.me_destroys.model.world import World


class Ruler:
    knows_positions = False

    def distance(self, world: "World", one: Unit, other: Unit) -> float | None:
        """In cm."""
        return None

    def sees(self, world: "World", shooter: Unit, target: Unit) -> bool:
        return True

    def touches(self, world: "World", unit: Unit, other: Unit) -> bool:
        return True

    def reaches(self, world: "World", unit: Unit, fixture: FixtureState) -> bool:
        return True

    def cover(self, world: "World", shooter: Unit, target: Unit) -> tuple[bool, bool]:
        """Whether the shooter has cover in this shot, and whether the target has."""
        return shooter.get("cover") == "granted", target.get("cover") == "granted"

    def moved(self, world: "World", unit: Unit) -> int | None:
        """The cm started this round."""
        return unit.get("moved")

    def caught_by_fumble(self, world: "World", morty: Unit, item: Item) -> list[Unit] | None:
        return None
