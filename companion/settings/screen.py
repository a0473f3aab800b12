"""The [screen] and [touch] sections of the settings."""

from companion.engine.settings import Setting

SETTINGS: tuple[Setting, ...] = (
    Setting(
        "screen.output",
        "choice",
        "auto",
        "Where the picture goes. On a Pi, auto draws in a framebuffer, which HDMI, DSI and SPI "
        "panels all have; kms draws through the GPU; none is for a box with no screen. Elsewhere, "
        "auto opens a window, or the text console if there is no desktop.",
        choices=("auto", "kms", "framebuffer", "window", "console", "none"),
    ),
    Setting(
        "screen.size",
        "size",
        "480x320",
        "The screen of the simulator and of scripts. A real panel gives its own size.",
    ),
    Setting(
        "screen.rotate",
        "choice",
        0,
        "Degrees to turn the picture clockwise on a real panel. Touch turns with it.",
        choices=(0, 90, 180, 270),
    ),
    Setting(
        "screen.framebuffer",
        "text",
        "",
        "Part of the name of the framebuffer to draw in, as `meeseeks doctor` lists them. Left "
        "empty, an SPI panel is preferred to HDMI and DSI.",
    ),
    Setting(
        "touch.device",
        "text",
        "",
        "Part of the name of the touch screen, as `meeseeks doctor` lists them. Left empty, any "
        "touch screen is used.",
    ),
    Setting("touch.enabled", "flag", True, "Whether the screen answers to touch."),
    Setting(
        "touch.swap",
        "flag",
        False,
        "Swap the panel's x and y. Calibrating from the menu replaces this, both inversions and "
        "the range.",
    ),
    Setting("touch.invert_x", "flag", False, "Mirror touches left to right, after any swap."),
    Setting("touch.invert_y", "flag", False, "Mirror touches top to bottom, after any swap."),
    Setting(
        "touch.range",
        "integers",
        (0, 0, 0, 0),
        "The raw readings at the panel's edges: least x, greatest x, least y, greatest y. All "
        "zeros takes the range that the device reports.",
        min=-100_000,
        max=100_000,
        length=4,
    ),
)
