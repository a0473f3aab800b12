"""Frames of every kind, built by hand so that these tests need no game."""

from companion.engine.settings import Values
from companion.engine.view import (
    Callout,
    Callouts,
    Card,
    ClockFace,
    DiceRow,
    Die,
    Gauge,
    Gauges,
    Hourglass,
    Pattern,
    QrCode,
    Roster,
    Row,
    Text,
    View,
)
from companion.settings.schema import ALL
from companion.table.frame import Choice, Controls, Countdown, Frame, PhoneViews, Press

SIZES = [
    (240, 240),
    (320, 240),
    (240, 320),
    (480, 320),
    (320, 480),
    (800, 480),
    (720, 720),
    (1920, 1080),
    (1080, 1920),
]
SETTINGS = Values(ALL)
DARE = Card(
    "dare",
    "Weather Report",
    "Give tomorrow's forecast for the inside of your fridge, with pointing and a warning to all.",
)
SPAWNS = (
    Gauges(tuple(Gauge(f"Chamber {n}", 6, 6, n + 3, "fired") for n in (1, 2, 3))),
    Callouts(
        tuple(Callout(f"#1{n}", f"Chamber {n}: heading for the north terminal") for n in (1, 2, 3))
    ),
)
CHARACTERS = Roster(
    "",
    tuple(
        Row(
            name,
            5 - n % 4,
            5,
            "",
            "2 actions, pistol",
            ("active", "done", "down", "ready")[min(n, 3)],
        )
        for n, name in enumerate(
            ["Rick 1", "Rick 2", "Rick 3", "Rick 4", "Morty", "Ada", "Bo", "Cy"]
        )
    ),
)
CROWD = Roster("Meeseeks", tuple(Row(f"#{n}", n % 3 + 1, 3) for n in range(1, 41)), compact=True)
MENU = tuple(
    Choice(name, "Nothing to redo" if name == "Redo" else "")
    for name in ("Undo: drew a Dare", "Redo", "Log", "New game", "Settings", "Phones", "Back")
)
LETTERS = (
    *map(Choice, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    Choice("Space"),
    Choice("Erase"),
    Choice("Done"),
)


def frame_of(*panels, title="Box o' Fun", status="", tap="Summon", hold="Dare", **more):
    """`more` holds any other fields of Controls and Frame."""
    view = View(title, panels, (), status)
    controls = {key: more.pop(key) for key in list(more) if key in Controls._fields}
    controls.setdefault("prompt_id", "p1")
    return Frame(
        view, Controls(tap=tap, hold=hold, **controls), PhoneViews(view, view), SETTINGS, **more
    )


def list_of(rows, *panels, **more):
    return frame_of(*panels, **{"rows": rows, "tap": "Next", "hold": "Choose", **more})


def _meeseeks(mood):
    return Card("meeseeks", "Eager Beaver", "Re-roll any two dice, then say thank you.", mood=mood)


_DICE = (
    DiceRow(
        "Needs",
        (
            Die(3, state="placed"),
            Die(3, state="given"),
            Die(5, state="wanted"),
            Die(None, state="wanted", group=1),
        ),
    ),
    DiceRow("Rolled", (Die(1), Die(2), Die(4), Die(5, state="marked"), Die(6))),
)

# Each is meant to be shown at time 0.
SAMPLES = {
    **{f"mood {mood}": frame_of(_meeseeks(mood)) for mood in range(4)},
    "dare": frame_of(DARE, tap="Start the timer", hold="Pass"),
    "timer": frame_of(DARE, Hourglass(30), tap="Stop", hold="", timer=Countdown(30, 30, 18)),
    "last seconds": frame_of(Hourglass(30), tap="Stop", hold="", timer=Countdown(30, 30, 3)),
    "paused": frame_of(DARE, Hourglass(30), tap="Resume", timer=Countdown(30, 12, None)),
    "time up": frame_of(Hourglass(30, ended=True), DARE, tap="Clear", hold=""),
    "gauges": frame_of(
        Gauges(
            (
                Gauge("Chamber 1", 4, 6, 3),
                Gauge("Chamber 2", 6, 6, 5, "fired"),
                Gauge("Chamber 3", 0, 6, None, "closed"),
            )
        ),
        title="Me Destroys",
        status="Round 3",
        tap="Next round",
        hold="GM tools",
    ),
    "spawns": frame_of(
        *SPAWNS, title="Me Destroys", status="Round 12", tap="Next round", hold="GM tools"
    ),
    "eight gauges": frame_of(
        Gauges(tuple(Gauge(f"Chamber {n}", n, 10, n % 6 + 1) for n in range(1, 9)))
    ),
    "dice": frame_of(
        Card("request", "Fix the toaster", badge="4 VP"), *_DICE, Text("62% to finish", "note")
    ),
    "odd dice": frame_of(
        DiceRow("", tuple(Die(n, n) for n in (4, 8, 10, 12, 20, 100))), Text("Hit!", "big")
    ),
    "clock": frame_of(
        ClockFace(4, 12, "The portal scatters", 9),
        DiceRow("Rolls", (Die(4, 12), Die(6), Die(9, 12))),
    ),
    "characters": frame_of(CHARACTERS),
    "crowd": frame_of(CROWD),
    "everyone": frame_of(CHARACTERS, CROWD),
    "winner": frame_of(
        Card("trophy", "Ada wins!"),
        Roster(
            "", (Row("Ada", 3, 5, "12 VP", state="active"), Row("Bo", 0, 5, "7 VP", state="down"))
        ),
    ),
    "story": frame_of(
        Card("story", "The lift", "The doors open on a corridor that hums. " * 12), guarded=True
    ),
    "skull": frame_of(
        Card("skull", "Bo is out", "Three angry Meeseeks were too many."),
        notice="Undid: Bo rolled a 6",
        faults=("sound",),
    ),
    "home": list_of(MENU[3:6], Card("box", "Meeseeks Companion"), question="What shall we play?"),
    "menu": list_of(MENU, title="Menu", cursor=2, timer=Countdown(30, 30, 21)),
    "ticks": list_of(
        (Choice("Rick 1", ticked=True), Choice("Morty", ticked=False), Choice("Done")),
        question="Who is in the blast?",
    ),
    "allocate": list_of(
        (Choice("Place 5 and 6"), Choice("Place 5"), Choice("Place 6"), Choice("Keep rolling")),
        *_DICE,
        question="Which dice go on?",
    ),
    "keypad": list_of(LETTERS, question="Player 1's name?", entry="AD", keypad=True, cursor=8),
    "qr": list_of(
        MENU[-1:], QrCode("http://192.168.1.20:8080/#abcdefghijklmnop"), Text("Scan to join")
    ),
    "held": frame_of(_meeseeks(0), press=Press(-1.5, -0.9, 1.0)),
    "dimmed": frame_of(Text("Battery low", "warning"), dimmed=True),
    "test card": frame_of(Pattern("test_card"), title="Screen test", tap="Next", hold=""),
    "target": frame_of(
        Pattern("target", 0.1, 0.1), Text("Touch the target"), tap="Cancel", hold=""
    ),
}
