"""A board's places and props, on paper."""

from companion.printing.document import Document, Stroke
from companion.printing.inks import FAINT, GREEN, GREY, ORANGE, SAND, VIOLET, WHITE, YELLOW
from companion.printing.map_outlines import OUTLINES
from companion.printing.paper import Area, Spot

_TINTS = {
    "source": VIOLET, "terminal": YELLOW, "button": ORANGE, "exit": GREEN, "entrance": SAND,
    "portal": GREEN,
}  # fmt: skip
KIND_NAMES = {
    "source": "Chamber", "terminal": "Terminal", "button": "Button", "exit": "Exit",
    "entrance": "Entrance", "marker": "Route marker",
}  # fmt: skip


def draw_symbol(document: Document, kind: str, label: str, at: Spot, size: float) -> None:
    stroke = Stroke(size / 32)
    if kind in OUTLINES:
        corners = [(at[0] + (x - 0.5) * size, at[1] + (y - 0.5) * size) for x, y in OUTLINES[kind]]
        document.shape(corners, stroke, _TINTS[kind])
    elif kind == "button":
        document.circle(at, size / 2, stroke, _TINTS[kind])
        document.circle(at, size * 0.4, Stroke(size / 80))
    elif kind == "marker":
        document.circle(at, size * 0.34, Stroke(size / 50, dash=size / 16), WHITE)
    else:
        document.circle(at, size * 0.3, Stroke(size / 70, GREY), WHITE)
    document.label(label, at, size * 0.4, within=size * 0.6)


def draw_prop(document: Document, area: Area, edge: float) -> None:
    document.box(area, None, SAND)
    for left, right in ((area.x, area.right), (area.right, area.x)):
        document.line([(left, area.y), (right, area.bottom)], Stroke(0.18, FAINT))
    document.box(area, Stroke(edge))
