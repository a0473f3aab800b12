"""Print the table of docs/performance.md. Name some of the measurements to run only those."""

import compileall
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from companion.games.registry import GAMES
from scripts.bench import slow as slow_card
from scripts.bench.phones import PHONES, delays, phones_on
from scripts.bench.processes import Process, baseline, daemon, p99, prepare

PRESSES = 2000
MEMORY_TARGET = 1.6
DARES = {
    "Arabic": "اقفز على قدم واحدة وأنت تغني أغنيتك المفضلة",
    "Hindi": "एक पैर पर कूदते हुए अपना पसंदीदा गाना गाइए",
    "Chinese and emoji": "一边单脚跳，一边唱你最喜欢的歌 🎤",
}
NO_PICO = "[pico]\nenabled = false\n"


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    baseline: float | None = None
    target: float | None = None  # a ratio if there is a baseline

    def row(self) -> str:
        judged = self.value / self.baseline if self.baseline else self.value
        compared = f"{self.baseline:.3g} {self.unit} | {judged:.2f}x" if self.baseline else " | "
        verdict = ""
        if self.target is not None:
            verdict = f"{self.target:g}{'x' if self.baseline else ' ' + self.unit}"
            verdict += ": met" if judged <= self.target else ": **missed**"
        return f"| {self.name} | {self.value:.3g} {self.unit} | {compared} | {verdict} |"


def start(folder: Path, settings: str = "") -> Iterator[Figure]:
    first_game = ("--game", "box-o-fun", "--mode", "full")
    with daemon(prepare(folder, settings), *first_game) as box:
        box.numbers("ready")
    ours, first, again, bare, ready = [], [], [], [], []
    for number in range(21):
        with baseline(folder, 0) as least:
            bare.append(least.numbers("frame")[0] - least.started)
        with daemon(folder) as box:
            ours.append(box.numbers("frame")[0] - box.started)
            ready.append(box.numbers("ready")[0] - box.started)
        with daemon(prepare(folder / str(number), settings), *first_game) as box:
            first.append(box.numbers("frame")[0] - box.started)
        for save in (folder / str(number)).glob("games.*"):
            save.unlink()
        with daemon(folder / str(number), *first_game) as box:
            again.append(box.numbers("frame")[0] - box.started)
    yield Figure("Start to a resumed game", 1e3 * median(ours), "ms", 1e3 * median(bare), 1.5)
    yield Figure("Start to a first game", 1e3 * median(first), "ms", 1e3 * median(bare), 2)
    name = "Start to a first game, with settings that were read before"
    yield Figure(name, 1e3 * median(again), "ms", 1e3 * median(bare), 2)
    yield Figure("Start to every part open", 1e3 * median(ready), "ms")


def reading(folder: Path) -> Iterator[Figure]:
    cases = {"boards": "12 large boards", "workbooks": "50 workbooks", "cards": "10,000 cards"}
    for case, name in cases.items():
        with Process("new_games", here := prepare(folder / case), here, case) as box:
            first, second = box.numbers("game"), box.numbers("game")
        yield Figure(f"{name}: first new game", first[0], "s")
        yield Figure(f"{name}: second new game", second[0], "s")
        yield Figure(f"{name}: read again by the second", second[2], "files", None, 0)
        yield Figure(f"{name}: longest stall", 1e3 * max(first[1], second[1]), "ms", None, 50)


def press(folder: Path, settings: str = "") -> Iterator[Figure]:
    memory, written = [], []
    for game, mode in [(name, it) for name in GAMES for it in GAMES[name].modes if it != "auto"]:
        here = prepare(folder / game / mode, settings)
        bare: list[float] = []
        bare_mib = _run_baseline(here, bare)
        with Process("presses", here, here, game, mode, PRESSES) as box:
            ours = box.numbers("seconds")
            written.append(box.numbers("written"))
            memory.append(box.resident_mib())
        _run_baseline(here, bare)
        for name, of in (("median", median), ("p99", p99)):
            label = f"Press, {GAMES[game].title} {mode}, {name}"
            yield Figure(label, 1e3 * of(ours), "ms", 1e3 * of(bare), 5)
    yield Figure("Resident memory, largest mode", max(memory), "MiB", bare_mib, MEMORY_TARGET)
    yield Figure(
        "Written for a press, mean, worst mode", max(map(mean, written)) / 1024, "KiB", None, 32
    )
    yield Figure("Written for a press, most", max(map(max, written)) / 1024, "KiB")


def crowd(folder: Path) -> Iterator[Figure]:
    for with_phones in (False, True):
        here = prepare(folder / str(with_phones), phones_on()[1] if with_phones else "")
        bare: list[float] = []
        _run_baseline(here, bare)
        with Process("presses", here, here, "crowd", PRESSES // 2) as box:
            ours = box.numbers("seconds")
        _run_baseline(here, bare)
        for name, of in (("median", median), ("p99", p99)):
            label = f"Press, crowded board, phones {'on' if with_phones else 'off'}, {name}"
            yield Figure(label, 1e3 * of(ours), "ms", 1e3 * of(bare), 5)


def auto(folder: Path, settings: str = "") -> Iterator[Figure]:
    bare: list[float] = []
    bare_mib = _run_baseline(prepare(folder, settings), bare)
    with Process("presses", folder, folder, "auto", PRESSES // 2) as box:
        ours, memory = box.numbers("seconds"), box.resident_mib()
    _run_baseline(folder, bare)
    for name, of, target in (("median", median, 5), ("p99", p99, 20)):
        yield Figure(
            f"Press, Me Destroys auto, {name}", 1e3 * of(ours), "ms", 1e3 * of(bare), target
        )
    yield Figure("Resident memory, Me Destroys auto", memory, "MiB", bare_mib, MEMORY_TARGET)


def languages(folder: Path) -> Iterator[Figure]:
    for code, name in (("de", "German"), ("ja", "Japanese")):
        for measure in (start, press, auto):
            here = folder / code / measure.__name__
            for figure in measure(here, f'[table]\nlanguage = "{code}"\n'):
                yield figure._replace(name=f"In {name}: {figure.name}")


def replay(folder: Path) -> Iterator[Figure]:
    with Process("replays", prepare(folder), folder, PRESSES // 8) as box:
        percents = box.numbers("percents")
    yield Figure("CPU while a map replays a step, median", median(percents), "%", None, 15)
    yield Figure("CPU while a map replays a step, worst", max(percents), "%", None, 15)


def largest(folder: Path) -> Iterator[Figure]:
    runs = []
    for here in (folder / str(number) for number in range(5)):
        with Process("largest_board", prepare(here), here, PRESSES // 4) as box:
            runs.append(box.numbers("seconds"))
    seconds = runs[0]
    name = "CPU for a press: 150 cm, 400 walls, 100 props, 60 Meeseeks, 16 characters"
    yield Figure(f"{name}, median", 1e3 * median(seconds), "ms")
    yield Figure(f"{name}, worst", 1e3 * max(seconds), "ms", None, 40)
    # The runs are the same presses, so what differs between them is a busy host's doing.
    least = max(map(min, zip(*runs, strict=True)))
    yield Figure(
        f"{name}, worst, each at its best of {len(runs)} runs", 1e3 * least, "ms", None, 40
    )


def scripts(folder: Path) -> Iterator[Figure]:
    bare: list[float] = []
    bare_mib = _run_baseline(prepare(folder), bare)
    for script, dare in DARES.items():
        here = prepare(folder / script, "[cards]\nshipped = false\n")
        (here / "packs").mkdir()
        dares = "\n".join(f"{dare} ({number})" for number in range(200))
        (here / "packs/mine.txt").write_text(dares, encoding="utf-8")
        with Process("presses", here, here, "box-o-fun", "full", PRESSES // 2) as box:
            ours, memory = box.numbers("seconds"), box.resident_mib()
        yield Figure(f"Press, {script} Dares, p99", 1e3 * p99(ours), "ms", 1e3 * p99(bare), 5)
        yield Figure(f"Resident memory, {script} Dares", memory, "MiB", bare_mib, MEMORY_TARGET)


def screens(folder: Path) -> Iterator[Figure]:
    for size in ("1280x720", "1920x1080", "3840x2160"):
        here, screen = prepare(folder / size), {"BENCH_SCREEN": size}
        game = ("box-o-fun", "quick", PRESSES // 10)
        with Process("presses", here, here, *game, variables=screen) as box:
            seconds, memory = box.numbers("seconds"), box.resident_mib()
        yield Figure(f"Press on a {size} screen, median", 1e3 * median(seconds), "ms")
        yield Figure(f"Resident memory on a {size} screen", memory, "MiB")


def _run_baseline(folder: Path, seconds: list[float]) -> float:
    with baseline(folder, PRESSES // 2) as least:
        seconds += least.numbers("seconds")
        return least.resident_mib()


def release(folder: Path) -> Iterator[Figure]:
    with daemon(prepare(folder, "[times]\nmash_guard = 0\n"), "--game", "me-destroys") as box:
        box.numbers("ready")
        taken = [drawn - released for released, drawn in (box.press(0.05) for _ in range(200))]
    yield Figure(
        "Raw pin edge to drawn, with the 10 ms debounce, median", 1e3 * median(taken), "ms"
    )


def idle(folder: Path) -> Iterator[Figure]:
    written = 0
    for audio in (False, True):
        with daemon(prepare(folder), "--game", "box-o-fun", audio=audio) as box:
            box.numbers("ready")
            box.press(0.1)
            before = box.bytes_written()
            time.sleep(8)
            name = f"Idle CPU, {'mixer open' if audio else 'no audio device'}"
            yield Figure(name, box.cpu_percent(30), "%", None, None if audio else 0.1)
            written += box.bytes_written() - before
    yield Figure("Written while idle", written, "bytes", None, 0)


def timer(folder: Path) -> Iterator[Figure]:
    def start_dare(box: Process) -> float:
        box.numbers("ready")
        box.press(0.8)
        time.sleep(0.5)
        return box.press(0.1)[1]

    with daemon(prepare(folder), "--game", "box-o-fun") as box:
        start_dare(box)
        yield Figure("CPU while the timer runs", box.cpu_percent(29.9), "%", None, 3)
    spin = [sys.executable, "-c", "import time\nwhile time.process_time() < 60: pass"]
    hogs = [subprocess.Popen(spin) for _ in range(2)]
    try:
        with daemon(folder, "--game", "box-o-fun") as box:
            started = start_dare(box)
            error = abs(box.numbers("frame")[0] - started - 30)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    yield Figure("Timer error over 30 s, both cores busy", 1e3 * error, "ms", None, 20)


def growth(folder: Path) -> Iterator[Figure]:
    with Process("presses", prepare(folder, NO_PICO), folder, "growth") as box:
        for name in ("press", "undo", "resume"):
            early, late = box.numbers(name)
            label = f"{name.capitalize()} at step 10,000, against step 100"
            yield Figure(label, 1e3 * late, "ms", 1e3 * early, 1.2)


def phones(folder: Path) -> Iterator[Figure]:
    yield Figure(
        f"Press to each of {PHONES} phones, p99", 1e3 * p99(delays(folder, 300)), "ms", None, 50
    )


def slow(folder: Path) -> Iterator[Figure]:
    for sync in (0.2, 0.5, 2):
        taps = slow_card.taps(folder / f"taps-{sync}", sync)
        dare = slow_card.dare(folder / f"dare-{sync}", sync)
        card = f"Syncs of {sync:g} s"
        yield Figure(f"{card}: click, lamp and gauge, latest", 1e3 * taps.button, "ms", None, 50)
        yield Figure(f"{card}: ticks and time-up, latest", 1e3 * dare.timer, "ms", None, 50)
        yield Figure(f"{card}: result, latest", taps.result, "s", None, 2 * sync + 0.05)
        lost = taps.ignored + (not dare.stopped_in_time)
        yield Figure(f"{card}: presses lost", lost, f"of {slow_card.TAPS + 1}", None, 0)


MEASUREMENTS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    measure.__name__: measure
    for measure in (
        start, reading, press, crowd, auto, languages, largest, scripts, screens, release, idle,
        timer, replay, growth, phones, slow,
    )
}  # fmt: skip


def main(names: list[str]) -> None:
    if unknown := set(names) - MEASUREMENTS.keys():
        sys.exit(f"There is no measurement {unknown.pop()}. Choose from {', '.join(MEASUREMENTS)}.")
    # An installed box has its bytecode, as the baseline's libraries do.
    for package in ("companion", "firmware", "scripts"):
        compileall.compile_dir(package, quiet=1)
    print("| Figure | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    Path("build").mkdir(exist_ok=True)
    for name in names or MEASUREMENTS:
        # Not the system's temporary folder, which may be in memory and sync for free.
        with tempfile.TemporaryDirectory(prefix="bench-", dir="build") as folder:
            for figure in MEASUREMENTS[name](Path(folder).absolute()):
                print(figure.row(), flush=True)


main(sys.argv[1:])
