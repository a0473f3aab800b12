"""Freeze a game of each mode in tests/saves, for a new save format. Old ones are never replaced."""

import json
import random
import shutil
import tempfile
from pathlib import Path

from companion.app.simulated import harness_of
from companion.storage.files import MAIN
from companion.storage.migrations import current_version
from companion.testing import SimulatedTable
from scripts.stress.monkey import MODES, good_value

STEPS = 60


def freeze(game: str, mode: str, target: Path) -> None:
    rng = random.Random(1)
    scenario = "campaign" if game == "me-destroys" and mode != "quick" else None
    with tempfile.TemporaryDirectory() as folder:
        with SimulatedTable(game, mode, data=folder, players=4, scenario=scenario, seed=1) as box:
            table = harness_of(box).table
            table.remember("sound.volume", 30)
            games = [box.state()["game"]]
            # It ends in mid-question or mid-timer, the hardest states to keep.
            while len(games) <= STEPS or not (table.frame.timer or table.frame.controls.rows):
                prompt = rng.choice([it for it in table.frame.view.prompts if it.place != "menu"])
                reply = box.answer(prompt.id, good_value(prompt, rng))
                if table.saved_games()[0].head == len(games):
                    games.append(reply["game"])
            box.wait(7)
            log = [event.text for event in table.log()]
        target.mkdir()
        shutil.copy(Path(folder, MAIN), target)
        with SimulatedTable(data=folder) as box:
            resumed = box.state()
    kept = {key: resumed[key] for key in ("prompts", "timer")} | {"games": games, "log": log}
    (target / "expected.json").write_text(json.dumps(kept) + "\n")


if __name__ == "__main__":
    for game, mode in MODES:
        target = (
            Path(__file__).parents[1] / "tests" / "saves" / f"{current_version()}-{game}-{mode}"
        )
        if not target.exists():
            freeze(game, mode, target)
