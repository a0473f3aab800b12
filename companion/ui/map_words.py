"""A map as lists of squares."""

from companion.engine.view import BoardMap, MapArea, MapMark, square_at
from companion.text.messages import commas, joined, labelled, msg, msg_in, with_notes

_ARROWS = {
    "move": msg_in("on the map", "Moves"),
    "hit": msg_in("on the map", "Hits"),
    "miss": msg_in("on the map", "Misses"),
}
_SIDES = {"friend": msg("Players"), "foe": msg("Enemies")}
_DOOR_STATES = {
    "open": msg_in("a door is", "open"),
    "closed": msg_in("a door is", "closed"),
    "locked": msg_in("a door is", "locked"),
}
_MARK_STATES = {
    "": "",
    "closed": msg_in("a chamber is", "closed"),
    "locked": msg_in("a terminal, button or exit is", "locked"),
    "done": msg_in("a terminal, button or exit is", "done"),
}


def map_lines(board: BoardMap) -> list[str]:
    """While figures are in play, the walls and props are left to the legend."""
    lines: list[str] = [
        msg(
            "Map: {width} by {depth} cm, A1 in the south-west to {corner}",
            width=board.width,
            depth=board.depth,
            corner=_square(board, board.width, board.depth),
        )
    ]
    if board.legend or not board.figures:
        lines += _listed(msg("Walls"), [_wall(board, wall) for wall in board.walls])
        lines += _listed(msg("Props"), prop_words(board))
    lines += _listed(msg_in("on the map", "Places"), place_words(board))
    for side, heading in _SIDES.items():
        figures = [it for it in board.figures if it.side == side and it.state != "gone"]
        lines += _listed(heading, [_beside(it.name, _square(board, it.x, it.y)) for it in figures])
    for kind, heading in _ARROWS.items():
        arrows = [arrow for arrow in board.arrows if arrow.kind == kind]
        lines += _listed(heading, [_span(board, *arrow[1:]) for arrow in arrows])
    lines += _listed(msg("In reach"), [_square(board, x, y) for x, y in board.reach])
    notes = [_beside(_square(board, note.x, note.y), note.text) for note in board.notes]
    return lines + _listed(msg_in("on the map", "Marked"), notes)


def place_words(board: BoardMap) -> list[str]:
    doors = [
        with_notes(_beside(it.name, _wall(board, it[1:5])), [_DOOR_STATES[it.state]])
        for it in board.doors
    ]
    return [_mark(board, mark) for mark in board.marks if mark.kind != "poof"] + doors


def prop_words(board: BoardMap) -> list[str]:
    return [_beside(prop.name, _covered(board, prop.area)) for prop in board.props]


def _mark(board: BoardMap, mark: MapMark) -> str:
    square = _square(board, mark.x, mark.y)
    # A number would run into the square's name.
    if mark.name[-1:].isdigit():
        return with_notes(
            msg("{name} at {square}", name=mark.name, square=square), [_MARK_STATES[mark.state]]
        )
    return with_notes(_beside(mark.name, square), [_MARK_STATES[mark.state]])


def _beside(first: str, second: str) -> str:
    return joined(" ", (first, second))


def _square(board: BoardMap, x: float, y: float) -> str:
    return square_at(x, y, board.width, board.depth, board.square)


def _span(board: BoardMap, x1: float, y1: float, x2: float, y2: float) -> str:
    first, last = _square(board, x1, y1), _square(board, x2, y2)
    return (
        first if first == last else msg_in("squares", "{first} to {last}", first=first, last=last)
    )


def _covered(board: BoardMap, area: MapArea) -> str:
    west, south, east, north = area
    return _span(board, west, south, max(west, east - 0.1), max(south, north - 0.1))


def _wall(board: BoardMap, wall: MapArea) -> str:
    x1, y1, x2, y2 = wall
    squares = _covered(board, (min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
    if x1 == x2:
        on_a_line = x1 % board.square == 0 and x1 < board.width
        return msg("west of {squares}", squares=squares) if on_a_line else squares
    if y1 == y2:
        on_a_line = y1 % board.square == 0 and y1 < board.depth
        return msg("south of {squares}", squares=squares) if on_a_line else squares
    return _span(board, *wall)


def _listed(heading: str, items: list[str]) -> list[str]:
    return [labelled(heading, commas(items))] if items else []
