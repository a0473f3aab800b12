"""Run the checks, two at a time. It exits 1 if any fails."""

import argparse
import logging
import os
import resource
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial

from scripts.stress import campaign, facilities, kills, mazes, monkey, packs

_FUZZ_MEMORY = 512 * 2**20
_FUZZ_CPU_SECONDS = 900
_FUZZ_TESTS = [
    "tests/content/test_fuzz.py",
    "tests/cli/test_script.py::test_any_line_is_a_command_a_comment_or_a_refusal",
    "tests/pico/test_protocol.py::test_lines_survive_any_rubbish_between_them_in_any_pieces",
    "tests/pico/test_protocol.py::test_neither_end_is_upset_by_any_bytes_or_by_well_formed_nonsense",
]


def _pytest(tests: list[str], limits: Callable[[], None] | None = None, **variables: int) -> str:
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *tests],
        env=os.environ | {name: str(value) for name, value in variables.items()},
        preexec_fn=limits,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()[-1]


def fuzz(rounds: int) -> str:
    def limits() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (_FUZZ_MEMORY, _FUZZ_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (_FUZZ_CPU_SECONDS, _FUZZ_CPU_SECONDS))

    result = _pytest(_FUZZ_TESTS, limits, FUZZ_ROUNDS=rounds)
    return f"fuzzing, {rounds} inputs for each parser in {_FUZZ_MEMORY >> 20} MiB: {result}"


def devices(cycles: int) -> str:
    result = _pytest(["tests/cli/test_devices_return.py"], DEVICE_CYCLES=cycles)
    return f"each device removed and returned {cycles} times: {result}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="make stress ARGS=")
    names = "kills, inputs, mazes, campaign, facilities, devices, fuzz or packs"
    parser.add_argument("names", nargs="*", help=names)
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the work, as in CI")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    part = 50 if args.quick else 1
    inputs = 1_000_000 // part // len(monkey.MODES)
    checks: dict[str, list[Callable[[], str]]] = {
        "inputs": [partial(monkey.run, *mode, inputs, args.seed) for mode in monkey.MODES[::-1]],
        "kills": [partial(kills.run, disk, 1000 // part, args.seed) for disk in kills.DISKS],
        "mazes": [partial(mazes.run, 1000 // part, args.seed + n * 1000) for n in (0, 1)],
        "campaign": [partial(campaign.run, aim, 100 // part, args.seed) for aim in campaign.AIMS],
        "facilities": [partial(facilities.run, *((20, 2) if args.quick else (200, 30)), args.seed)],
        "devices": [partial(devices, 1 if args.quick else 10)],
        "fuzz": [partial(fuzz, 10_000 // part)],
        "packs": [] if args.quick else [packs.run],  # it is timed, so it stays out of CI
    }
    if unknown := set(args.names) - checks.keys():
        parser.error(f"there is no check {unknown.pop()}; choose from {', '.join(checks)}")
    os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy")
    failed = False
    with ProcessPoolExecutor(2, initializer=logging.disable, initargs=(logging.WARNING,)) as pool:
        for result in as_completed(
            pool.submit(check) for name in args.names or checks for check in checks[name]
        ):
            if error := result.exception():
                failed = True
                traceback.print_exception(error)
            else:
                print(result.result(), flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
