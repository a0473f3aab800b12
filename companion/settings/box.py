"""The settings for the box's own pins and times."""

from companion.engine.settings import Setting

SETTINGS = (
    Setting(
        "pins.factory",
        "choice",
        "auto",
        "The GPIO library. auto is gpiod on a Pi and simulated pins anywhere else.",
        choices=("auto", "gpiod", "lgpio", "rpigpio", "mock"),
    ),
    Setting("pins.button", "pin", 16, "The big button, wired to ground."),
    Setting("pins.lamp", "pin", 12, "The lamp in the big button."),
    Setting("pins.back", "pin", 5, "An optional Back button, wired to ground."),
    Setting("pins.undo", "pin", 6, "An optional Undo button, wired to ground."),
    Setting(
        "pins.leds",
        "pins",
        [],
        "An optional sand timer of plain LEDs. The first pin is the last to go out.",
    ),
    Setting(
        "pins.low_battery",
        "pin",
        False,
        "A battery board's low-battery signal. The box warns, then shuts down.",
    ),
    Setting(
        "pins.low_battery_level",
        "choice",
        "low",
        "The level of that signal when the battery is low.",
        choices=("low", "high"),
    ),
    Setting("times.hold", "number", 0.6, "Seconds down that make a hold.", 0.2, 5),
    Setting("times.long_hold", "number", 2.5, "Seconds down that open the menu.", 0.5, 10),
    Setting(
        "times.mash_guard",
        "number",
        0.3,
        "On a card or a spawn, a press this soon after the last one is ignored. So is any press"
        " this soon after a phone has answered the same prompt.",
        0,
        2,
    ),
    Setting(
        "times.debounce",
        "number",
        0.01,
        "Seconds that a pin must stay steady to count. Shorter taps are lost.",
        0,
        0.1,
    ),
    Setting("times.stuck", "number", 15, "Seconds down before a button is reported stuck.", 1, 600),
    Setting(
        "times.dim_after",
        "number",
        600,
        "Idle seconds before the box dims; 0 for never. The waking press does nothing else.",
        0,
        86400,
    ),
    Setting(
        "times.power_off_after",
        "number",
        0,
        "Idle seconds before an installed box shuts down; 0 for never. It warns a minute ahead.",
        0,
        86400,
    ),
)
