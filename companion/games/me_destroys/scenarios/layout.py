"""Where things go on the table, in cm."""

from companion.files.text import quoted
from companion.games.me_destroys.model.scenario import Layout, Place, Route
from companion.games.me_destroys.scenarios.names import Named
from companion.games.me_destroys.scenarios.section import Section, as_whole

SIDE_LIMIT = 500
MARKER_LIMIT = 30
PLACE_LIMIT = 40


class Plan:
    """Gathers the places of one board, from its [layout] and from each `at`."""

    def __init__(self, board: Section) -> None:
        self.layout = Layout(width=0, depth=0, text="", places=[])
        self._markers = 0
        self._size_is_wrong = False
        self._section = next(iter(board.sections("layout", "the layout", 1)), None)
        if self._section:
            self._read_size(self._section)
            self.layout["text"] = self._section.passage("text")
            self._add("Entrance", self._section, "entrance")

    def _read_size(self, section: Section) -> None:
        self.layout["width"] = section.number("width", 0, 1, SIDE_LIMIT)
        self.layout["depth"] = section.number("depth", 0, 1, SIDE_LIMIT)
        missing = [side for side in ("width", "depth") if section.get(side) is None]
        if len(missing) == 1:
            section.complain("", f"the layout has no {missing[0]}. Add it, in cm.")
        self._size_is_wrong = len(missing) < 2 and not self._has_size()

    def _has_size(self) -> bool:
        return bool(self.layout["width"] and self.layout["depth"])

    def place(self, things: list[Named]) -> None:
        for thing in things:
            self._add(thing.name, thing.section, "at")

    def place_markers_and_props(self) -> None:
        if not (section := self._section):
            return
        self._markers = len(section.entries("markers", MARKER_LIMIT))
        for index in range(self._markers):
            self._add(f"Marker {index + 1}", section, "markers", index)
        example = '{ name = "Crate", at = [10, 20] }'
        for prop in section.sections("places", "a place", PLACE_LIMIT, example):
            if prop.get("name") is None or prop.get("at") is None:
                prop.complain("", f"a place needs name and at. Write {example}.")
            self._add(prop.name("name"), prop, "at")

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

    def _add(self, name: str, section: Section, key: str, index: int | None = None) -> None:
        point = section.get(key)
        if point is None:
            return
        if index is not None and isinstance(point, list):
            point = point[index]
        is_pair = isinstance(point, list) and len(point) == 2
        x, y = map(as_whole, point) if is_pair else (None, None)
        width, depth = self.layout["width"], self.layout["depth"]
        if x is None or y is None:
            message = f"{quoted(name)} needs a point. Write two whole numbers of cm: [10, 20]."
        elif self._size_is_wrong:
            return
        elif not self._has_size():
            self._size_is_wrong = True
            message = "the board has a place but no size. Add width and depth to its layout."
        elif 0 <= x <= width and 0 <= y <= depth:
            self.layout["places"].append(Place(name=name, x=x, y=y))
            return
        else:
            message = (
                f"{quoted(name)} at [{quoted(x)}, {quoted(y)}] is off the board. "
                f"Keep within [0, 0] to [{width}, {depth}], or enlarge the layout."
            )
        section.complain(key, message, index)
