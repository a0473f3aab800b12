"""The phases of a scored or full game, and every way from one to another.

A turn begins at `start`, or at `request_vp` if a printed Request must be drawn first. Completing
the Request ends it. Otherwise it runs on through the Meeseeks' help and their anger to a Dare.
Stealing a die and choosing whom to kill are questions within a phase, not phases.
"""

from typing import Literal, TypeAlias

Phase: TypeAlias = Literal[
    "players", "starter", "names", "request_vp", "start", "help", "done", "anger", "fallen",
    "dare", "timing", "time_up", "over",
]  # fmt: skip

SETTING_UP: tuple[Phase, ...] = ("players", "starter", "names")

NEXT: dict[Phase, tuple[Phase, ...]] = {
    "players": ("starter",),  # set-up: how many
    "starter": ("players", "names"),  # set-up: who goes first
    "names": ("starter",),  # set-up: each player's name in turn, if they are wanted
    "request_vp": (),  # what a printed Request is worth
    "start": ("help",),  # before the first roll
    "help": ("help", "done", "anger", "fallen", "dare"),  # until every Meeseeks is used
    "done": (),  # the completed Request, with its dice
    "anger": ("dare",),  # what the end of the turn did, before the Dare
    "fallen": (),  # the player has run out of HP
    "dare": ("timing",),
    "timing": ("time_up",),
    "time_up": (),
    "over": (),
}
# A turn can end in any phase, if only by a correction.
FROM_ANY: tuple[Phase, ...] = ("request_vp", "start", "over")

QuickPhase: TypeAlias = Literal["idle", "meeseeks", "dare", "timing", "time_up"]

QUICK_NEXT: dict[QuickPhase, tuple[QuickPhase, ...]] = {
    "idle": ("meeseeks", "dare", "timing"),  # a printed Dare is timed at once
    "meeseeks": ("meeseeks", "dare", "timing"),
    "dare": ("timing", "idle"),
    "timing": ("time_up", "idle"),
    "time_up": ("idle",),
}
