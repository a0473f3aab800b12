"""Where things go on the table, in cm."""

from companion.files.text import quoted
from companion.games.me_destroys.model.scenario import Layout, MobGroup, Place, PlaceKind, Route
from companion.games.me_destroys.scenarios.names import Named, Names
from companion.games.me_destroys.scenarios.section import Section, as_whole

SIDE_LIMIT = 500
MARKER_LIMIT = 30
PLACE_LIMIT = 40
WALL_LIMIT = 40
PROP_LIMIT = 20
MOB_LIMIT = 20  # Meeseeks, in all its groups


class LayoutDraft:
    """Gathers the places of one board, from its [layout] and from each `at`."""

    def __init__(self, board: Section) -> None:
        self.layout = Layout(width=0, depth=0, text="", places=[], walls=[])
        self._markers = 0
        self._size_is_wrong = False
        self._section = next(iter(board.sections("layout", "the layout", 1)), None)
        if self._section:
            self._read_size(self._section)
            self.layout["text"] = self._section.passage("text")
            self._add("entrance", "", "Entrance", self._section, "entrance")

    def _read_size(self, section: Section) -> None:
        self.layout["width"] = section.number("width", 0, 1, SIDE_LIMIT)
        self.layout["depth"] = section.number("depth", 0, 1, SIDE_LIMIT)
        missing = [side for side in ("width", "depth") if section.get(side) is None]
        if len(missing) == 1:
            section.complain("", f"the layout has no {missing[0]}. Add it, in cm.")
        self._size_is_wrong = len(missing) < 2 and not self._has_size()

    def _has_size(self) -> bool:
        return bool(self.layout["width"] and self.layout["depth"])

    def place(self, kind: PlaceKind, things: list[Named], key: str = "at") -> None:
        for thing in things:
            self._add(kind, thing.id, thing.name, thing.section, key)

    def place_scenery(self) -> None:
        if not (section := self._section):
            return
        self._markers = len(section.entries("markers", MARKER_LIMIT))
        for index in range(self._markers):
            self._add("marker", str(index + 1), f"Marker {index + 1}", section, "markers", index)
        example = '{ name = "Crate", at = [10, 20] }'
        for spot in section.sections("places", "a place", PLACE_LIMIT, example):
            if spot.get("name") is None or spot.get("at") is None:
                spot.complain("", f"a place needs name and at. Write {example}.")
            self._add("spot", "", spot.name("name"), spot, "at")
        example = '{ name = "Crate", at = [10, 20], size = [4, 2] }'
        for prop in section.sections("props", "a prop", PROP_LIMIT, example):
            if None in [prop.get(key) for key in ("name", "at", "size")]:
                prop.complain("", f"a prop needs name, at and size. Write {example}.")
            else:
                self._add_prop(prop)
        for index, wall in enumerate(section.entries("walls", WALL_LIMIT)):
            self._add_wall(section, index, wall)

    def _add_prop(self, section: Section) -> None:
        name, size = section.name("name", "Prop"), _wholes(section.get("size"), 2)
        at = self._point(name, section, "at")
        if size is None or min(size) < 1:
            message = f"{quoted(name)} needs a size. Write its width and depth in whole cm: [4, 2]."
            section.complain("size", message)
        elif at:
            (x, y), across, down = at, min(size[0], 9999) / 2, min(size[1], 9999) / 2
            if self._holds(x - across, y - down) and self._holds(x + across, y + down):
                prop = Place(name=name, x=x, y=y, kind="prop", id="", size=size)
                self.layout["places"].append(prop)
            else:
                message = (
                    f"{quoted(name)} hangs off the board. Move its middle, or make it smaller."
                )
                section.complain("size", message)

    def _add_wall(self, section: Section, index: int, written: object) -> None:
        wall, name = _wholes(written, 4), f"wall {index + 1}"
        if wall is None:
            message = f"{name} needs two ends. Write four whole numbers of cm: [[0, 8, 12, 8]]."
            section.complain("walls", message, index)
        elif wall[:2] == wall[2:]:
            section.complain("walls", f"{name} has no length. Move one of its ends.", index)
        elif all(
            self._on_board(name, end, section, "walls", index) for end in (wall[:2], wall[2:])
        ):
            self.layout["walls"].append(wall)

    def mob(self, board: Section, names: Names) -> list[MobGroup]:
        groups, total, example = [], 0, "{ at = [10, 20], count = 3 }"
        for group in board.sections("mob", "a group of the mob", MOB_LIMIT, example):
            count = group.number("count", 1, 1, MOB_LIMIT)
            aimless = group.get("objective") in (None, "")
            objective = "" if aimless else names.refer(group, "objective", ("objective",))
            if group.get("at") is None:
                group.complain("", f"a group of the mob needs at. Write {example}.")
            elif at := self._point("The mob", group, "at"):
                groups.append(MobGroup(x=at[0], y=at[1], count=count, objective=objective))
            total += count
        if total > MOB_LIMIT:
            message = f"the mob has {total} Meeseeks, and the most is {MOB_LIMIT}. Remove some."
            board.complain("mob", message)
        return groups

    def route(self, route: Named) -> Route:
        """Markers are checked against the layout's, if it has any."""
        section, highest = route.section, self._markers or MARKER_LIMIT
        entries = section.entries("markers", MARKER_LIMIT)
        if not entries:
            section.complain("markers", "this route has no markers. Write markers = [1, 2].")
        markers = [as_whole(entry) or 0 for entry in entries]
        for index, number in enumerate(markers):
            if not 1 <= number <= highest:
                message = f"there is no marker {quoted(entries[index])}. Use 1 to {highest}."
                section.complain("markers", message, index)
        return Route(id=route.id, markers=markers)

    def _add(
        self,
        kind: PlaceKind,
        place_id: str,
        name: str,
        section: Section,
        key: str,
        index: int | None = None,
    ) -> None:
        if at := self._point(name, section, key, index):
            self.layout["places"].append(Place(name=name, x=at[0], y=at[1], kind=kind, id=place_id))

    def _point(
        self, name: str, section: Section, key: str, index: int | None = None
    ) -> list[int] | None:
        written = section.get(key)
        if written is None:
            return None
        if index is not None and isinstance(written, list):
            written = written[index]
        point = _wholes(written, 2)
        if point is None:
            message = f"{quoted(name)} needs a point. Write two whole numbers of cm: [10, 20]."
            section.complain(key, message, index)
            return None
        return point if self._on_board(quoted(name), point, section, key, index) else None

    def _holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.layout["width"] and 0 <= y <= self.layout["depth"]

    def _on_board(
        self, name: str, point: list[int], section: Section, key: str, index: int | None
    ) -> bool:
        if self._size_is_wrong:
            return False
        x, y = point
        if not self._has_size():
            self._size_is_wrong = True
            message = "the board has a place but no size. Add width and depth to its layout."
        elif self._holds(x, y):
            return True
        else:
            message = (
                f"{name} at [{quoted(x)}, {quoted(y)}] is off the board. Keep within [0, 0] to "
                f"[{self.layout['width']}, {self.layout['depth']}], or enlarge the layout."
            )
        section.complain(key, message, index)
        return False


def _wholes(written: object, count: int) -> list[int] | None:
    if not isinstance(written, list) or len(written) != count:
        return None
    numbers = [number for number in map(as_whole, written) if number is not None]
    return numbers if len(numbers) == count else None
