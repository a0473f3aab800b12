"""`make run` and `make test` where there is no make: python -m scripts.make run|test [ARGS]"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
VENV = REPOSITORY / ".venv"
# What each installs, the file that the Makefile also leaves when it has, and what each runs.
TARGETS = {
    "run": (".", "run-ready", ["companion", "run"]),
    "test": (
        ".[dev]",
        "dev-ready",
        ["pytest", "-n", "auto", "--dist", "worksteal", "-m", "not browser"],
    ),
}


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Python 3.11 or newer is needed.")
    if not words or words[0] not in TARGETS:
        sys.exit("Say what to do: python -m scripts.make run, or python -m scripts.make test")
    package, ready, module = TARGETS[words[0]]
    python = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    changed = max((REPOSITORY / it).stat().st_mtime for it in ("pyproject.toml", "constraints.txt"))
    if not (VENV / ready).exists() or (VENV / ready).stat().st_mtime < changed:
        print("Setting up .venv. This takes a minute, once.", flush=True)
        venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
        pip = ["-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
        if subprocess.call([python, *pip, "--editable", package], cwd=REPOSITORY):
            return 1
        (VENV / ready).touch()
    if words[0] == "test":
        os.environ["PYTHONUTF8"] = "1"  # as the tests' own files are
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the child, which is awaited
    return subprocess.call([python, "-m", *module, *words[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
