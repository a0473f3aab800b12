"""The shapes of a board's places, for paper and for the screen's map."""

# In a unit square, y downward. A kind with none is round.
OUTLINES: dict[str, tuple[tuple[float, float], ...]] = {
    "source": ((0.25, 0.06), (0.75, 0.06), (1, 0.5), (0.75, 0.94), (0.25, 0.94), (0, 0.5)),
    "terminal": ((0, 0.08), (1, 0.08), (1, 0.84), (0.6, 0.84), (0.75, 1), (0.25, 1), (0.4, 0.84),
                 (0, 0.84)),
    "exit": ((0.5, 0), (1, 0.25), (1, 1), (0, 1), (0, 0.25)),
    "entrance": ((0, 0), (1, 0), (1, 0.7), (0.5, 1), (0, 0.7)),
    "portal": ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
    "friend": ((0, 0), (1, 0), (1, 1), (0, 1)),
}  # fmt: skip
