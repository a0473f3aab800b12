"""Random input of every kind, with a check after each that the box is still playable."""

import gc
import random
import sys
import tempfile
from functools import _lru_cache_wrapper
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from companion.app.harness import Harness
from companion.app.simulated import Reply, simulation_on
from companion.engine.prompts import Prompt
from companion.engine.setup import Setup
from companion.games.registry import GAMES
from companion.table.inputs import Gesture, Input, Key, Pick
from companion.text.languages import language, language_codes
from companion.ui.screen import motion, screen

MODES = [(game, mode) for game in GAMES for mode in GAMES[game].modes]
_BAD_VALUES: list[object] = [
    None,
    False,
    -1,
    10**30,
    1.5,
    "",
    "?",
    "\0",
    "x" * 999,
    [],
    [[]],
    ["?"],
    {"a": 1},
]
_NAMES = ["Zoë", "<b>x</b>", "=1+1", "'; DROP TABLE steps; --", "W" * 99, "名前 🎲", "%s {0}"]
_KEYS = ["up", "down", "enter", "back", "erase", "menu", *"17-a ²"]
# The game and the screen that happen to be up differ in size by a few thousand blocks.
_BLOCKS_ALLOWED = 5000


def good_value(prompt: Prompt, rng: random.Random) -> object:
    ids = [option.id for option in prompt.options if not option.disabled]
    match prompt.kind:
        case "confirm":
            return True
        case "one":
            return rng.choice(ids) if ids else None
        case "point":
            anywhere = [round(rng.uniform(0, 44), 1), round(rng.uniform(0, 28), 1)]
            return rng.choice(ids) if ids and rng.random() < 0.5 else anywhere
        case "several":
            return rng.sample(ids, min(len(ids), rng.randint(prompt.min, prompt.max)))
        case "number":
            return rng.choice([prompt.min, prompt.max, rng.randint(prompt.min, prompt.max)])
        case "text":
            return rng.choice(_NAMES)[: prompt.max]


def random_setup(game: str, mode: str, rng: random.Random) -> Setup:
    scenario = rng.choice([None, "campaign"]) if game == "me-destroys" else None
    chambers = None if scenario else rng.randint(1, 8)
    return Setup(
        game,
        mode,
        players=rng.randint(2, 6),
        chambers=chambers,
        scenario=scenario,
        morties=rng.randint(0, 2) if mode == "auto" else None,
        difficulty=rng.choice(["easy", "normal", "hard"]) if mode == "auto" else None,
        ask=rng.random() < 0.3,
    )


def act(harness: Harness, rng: random.Random) -> Reply:
    box, table = simulation_on(harness), harness.table
    prompts, controls = table.frame.view.prompts, table.frame.controls
    (kind,) = rng.choices(
        [
            "main",
            "any",
            "bad",
            "tap",
            "hold",
            "long",
            "edge",
            "wait",
            "undo",
            "undo_action",
            "redo",
            "key",
            "dice",
        ],
        [26, 14, 5, 16, 8, 0.7, 10, 6, 2, 2, 3, 7, 0.3],
    )
    match kind:
        case "main":
            return box.answer(prompts[0].id, good_value(prompts[0], rng))
        case "any":
            prompt = rng.choice(table.frame.phones.gm.prompts or prompts)
            if prompt.key == "new-game":
                prompt = prompts[0]
            return box.answer(prompt.id, good_value(prompt, rng))
        case "bad":
            return box.answer(rng.choice([prompts[0].id, "p1-old"]), rng.choice(_BAD_VALUES))
        case "edge":
            rng.choice([box.down, box.up])()
            return box.wait(rng.choice([0, 0.001, 0.005, 0.03]))
        case "wait":
            return box.wait(rng.choices([0.2, 2, 31, 700], [60, 36, 3, 1])[0])
        case "key":
            inputs: list[Input] = [*map(Key, _KEYS), Gesture("tap", "old")]
            inputs.append(Pick(rng.randint(-1, 12), controls.prompt_id))
            table.post(rng.choice(inputs))
            return box.wait(0)
        case "dice":
            return box.dice(rng.randint(1, 8))
    reply: Reply = getattr(box, kind)()
    return reply


def check_playable(harness: Harness, reply: Reply) -> None:
    # Not the reply's, which are in whatever language random input has chosen.
    faults = {part: why for part, why in harness.table.faults.items() if "stuck" not in why}
    assert not faults, faults
    controls = harness.table.frame.controls
    assert reply["prompts"] and reply["screen"] and controls.tap, "nothing to do"
    assert not controls.rows or not all(row.disabled for row in controls.rows), "nothing to choose"
    ids = [prompt["id"] for prompt in reply["prompts"]]
    assert len(set(ids)) == len(ids), f"two prompts share an id: {ids}"


def check_way_on(harness: Harness, rng: random.Random) -> None:
    """Whatever state the game is in, some answer that the button could give is accepted."""
    box, play = simulation_on(harness), harness.table.session.play
    assert play
    harness.table.session.queued_dice.clear()
    # A page of the game cannot be answered from under the menu.
    for _ in range(10):
        if harness.table.frame.view.prompts[0] not in play.box_view.prompts:
            harness.table.post(Key("back"))
            box.wait(0)
    for _ in range(50):
        prompt = rng.choice(
            [it for it in play.box_view.prompts if it.place not in ("menu", "phone")]
        )
        if box.answer(prompt.id, good_value(prompt, rng))["ok"]:
            return
    raise AssertionError(f"a dead end: {play.box_view.prompts}")


def run(game: str, mode: str, inputs: int, seed: int) -> str:
    rng = random.Random(f"{seed} {game} {mode}")
    _import_what_play_may_load()
    # Animations keep two frames each, or drawing them would be most of the run.
    motion.FRAME_SECONDS, screen._GAUGE_SECONDS = motion.SECONDS / 2, 1.0
    # In memory where possible: this is about the rules and the loop, not the disk.
    shared_memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=shared_memory) as folder:
        for each in MODES:  # a game's shipped content is read once, at its first start
            Harness(Setup(*each), seed=seed).close()
        harness = Harness(random_setup(game, mode, rng), Path(folder), seed=seed, screen="320x240")
        # Switching the server on belongs to the device check; its views are still built here.
        harness.table.menu_entries.clear()
        blocks = 0
        for number in range(inputs):
            if number == inputs // 2:
                blocks = _live_blocks()
            try:
                check_playable(harness, act(harness, rng))
                if number % 50 == 0:
                    check_way_on(harness, rng)
            except AssertionError as error:
                error.add_note(f"{game} {mode}, seed {seed}, input {number}")
                raise
            play = harness.table.session.play
            assert play
            strayed = (play.saved.game, play.saved.mode) != (game, mode)
            if number % 200 == 199 and (strayed or play.saved.over or rng.random() < 0.05):
                harness.table.want_phone_views(rng.random() < 0.5)
                harness.table.start(random_setup(game, mode, rng))
                harness.table.pump()
        grown = _live_blocks() - blocks
        harness.close()
    assert grown < _BLOCKS_ALLOWED, f"{game} {mode} grew by {grown} blocks"
    return f"{game} {mode}: {inputs} inputs; {grown:+} live blocks over the second half"


def _import_what_play_may_load() -> None:
    """Random input can pick another game, script or language late, which is no growth."""
    for code in language_codes():
        language(code)
    for package in map(
        import_module, ("companion.games", "companion.files", "companion.ui.screen")
    ):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            if ".printing" not in module.name:
                import_module(module.name)


def _live_blocks() -> int:
    """Without what the bounded caches hold: they take longer than a run to fill."""
    for held in gc.get_objects():
        if isinstance(held, _lru_cache_wrapper) and held.cache_info().maxsize:
            held.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()
