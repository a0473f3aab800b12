"""Draw docs/images/hourglass.png with the firmware's own animation code."""

from pathlib import Path

import pygame

from companion.devices.pico.preview import HourglassPreview, on_a_screen
from companion.devices.pico.wanted import setup_from
from companion.engine.settings import Values
from companion.settings.pico import LAYOUTS
from companion.settings.schema import ALL

# isort: split
from sandtimer import orders
from sandtimer.layouts import layout_for
from sandtimer.scenes import picture

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "hourglass.png"
NOW = 100_000
# For each column: its caption, how long ago a Meeseeks was summoned, the scene and its details.
COLUMNS = (
    ("Ready", NOW, [orders.READY]),
    ("22 s left", NOW, [orders.RUNNING, 30_000, NOW + 22_150]),
    ("12 s left", NOW, [orders.RUNNING, 30_000, NOW + 12_150]),
    ("Paused", NOW, [orders.PAUSED, 30_000, 12_150]),
    ("4 s left", NOW, [orders.RUNNING, 30_000, NOW + 3_800]),
    ("Time up", NOW, [orders.TIME_UP, NOW - 300]),
    ("Summon", 420, [orders.IDLE]),
    ("Meters", NOW, [orders.METERS, 30, 90, 60]),
    ("No host", NOW, None),
)
# For each layout: the height of its picture and the radius of an LED.
SIZES = {
    "stacked": (180, 5),
    "diamonds": (200, 4),
    "matrix": (84, 5),
    "ring": (84, 4),
    "strip": (180, 3),
}
LEFT, TOP, WIDTH, GAP = 100, 44, 116, 30
SHARPNESS = 3  # drawn this much larger and then reduced, to smooth the circles
BACKGROUND, UNLIT, INK = (12, 14, 20), (26, 28, 36), (225, 230, 240)


def main() -> None:
    pygame.font.init()
    font = pygame.font.Font(None, 24 * SHARPNESS)
    size = (LEFT + WIDTH * len(COLUMNS), TOP + sum(height + GAP for height, _ in SIZES.values()))
    sheet = pygame.Surface((size[0] * SHARPNESS, size[1] * SHARPNESS))
    sheet.fill(BACKGROUND)

    def write(text: str, x: float, y: float) -> None:
        label = font.render(text, True, INK)
        sheet.blit(label, label.get_rect(center=(x * SHARPNESS, y * SHARPNESS)))

    for column, (caption, _, _) in enumerate(COLUMNS):
        write(caption, LEFT + WIDTH * (column + 0.5), TOP / 2 - 2)
    top = TOP
    for name in reversed(LAYOUTS):
        height, radius = SIZES[name]
        write(name, LEFT / 2, top + height / 2)
        settings = Values(ALL, {"pico.layout": name})
        layout, places = layout_for(setup_from(settings)), HourglassPreview(settings).places
        for column, (_, summoned, scene) in enumerate(COLUMNS):
            look = orders.Look([100, 0, NOW - summoned, *scene]) if scene else None
            for (x, y), colour in zip(places, picture(layout, look, NOW), strict=True):
                centre = (LEFT + WIDTH * (column + 0.5) + (x - 0.5) * height, top + y * height)
                pygame.draw.circle(
                    sheet,
                    on_a_screen(colour, 100) if colour else UNLIT,
                    (centre[0] * SHARPNESS, centre[1] * SHARPNESS),
                    radius * SHARPNESS,
                )
        top += height + GAP
    pygame.image.save(pygame.transform.smoothscale(sheet, size), PICTURE)


if __name__ == "__main__":
    main()
