"""Installs the box on arm64 Debian and plays it there. Run as root: python -m scripts.arm64

QEMU emulates the processor for each program in that root, so the kernel is still this machine's.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import pygame

from scripts.appliance.box import expect, same_picture
from scripts.appliance.image import REPOSITORY, SOURCE, installed_root, run_inside
from scripts.appliance.machine import Failure

_TOOLS = {
    "mmdebstrap": "mmdebstrap",
    "arch-test": "arch-test",
    "qemu-aarch64-static": "qemu-user-static",
}
_BINFMT = Path("/proc/sys/fs/binfmt_misc")
# Where nothing has told the kernel of QEMU, as in a container. It lasts as long as the mount.
_WITH_QEMU = f"""
mount -t binfmt_misc binfmt_misc {_BINFMT}
[ -e {_BINFMT}/qemu-aarch64 ] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >{_BINFMT}/register
exec "$@"
"""
_TURNS = {
    "box-o-fun": "tap\nhold\ntap\nwait 5\n",
    "me-destroys": "tap\ntap\nwait 5\n",
}
# Compiled libraries that a plain turn does not load.
_ON_DEMAND = "companion.devices.gpiod_factory, aiohttp, bidi, fpdf, python_calamine, uharfbuzz"


def main() -> int:
    parser = argparse.ArgumentParser(description="Install and play the box on arm64 Debian.")
    parser.add_argument("--suite", choices=("bookworm", "trixie"), default="bookworm")
    parser.add_argument("--fresh", action="store_true", help="install anew, instead of upgrading")
    args = parser.parse_args()
    if os.geteuid() != 0:
        sys.exit("Building the root needs root. Run this with sudo.")
    if missing := [package for tool, package in _TOOLS.items() if not shutil.which(tool)]:
        sys.exit(f"Run: sudo apt install {' '.join(missing)}")
    if not (_BINFMT / "qemu-aarch64").exists():
        again = [sys.executable, "-m", "scripts.arm64", *sys.argv[1:]]
        return subprocess.call(["unshare", "--mount", "sh", "-ec", _WITH_QEMU, "sh", *again])

    results = REPOSITORY / f"build/arm64-{args.suite}"
    results.mkdir(parents=True, exist_ok=True)
    try:
        root = installed_root(args.suite, "arm64", "python3,ca-certificates,systemd", args.fresh)
        program = f"import platform, {_ON_DEMAND}; assert platform.machine() == 'aarch64'"
        run_inside(root, "/opt/meeseeks/current/bin/python", "-c", program)
        print("ok  The installer ran on aarch64, and the compiled libraries load.", flush=True)
        for game in _TURNS:
            _play(root, game, results)
            print(f"ok  {game} gives the same replies and picture as on this machine.", flush=True)
    except (Failure, subprocess.CalledProcessError) as failure:
        sys.exit(f"FAILED: {failure}")
    print(f"Passed. The pictures are in {results}")
    return 0


def _play(root: Path, game: str, results: Path) -> None:
    arguments = ["script", "--game", game, "--seed", "1"]
    there, here = results / f"{game}.png", results / f"{game}-expected.png"
    (root / "tmp/turn").write_text(f"{_TURNS[game]}shot /tmp/{there.name}\n")
    line = f"cd /; /usr/local/bin/meeseeks {' '.join(arguments)} </tmp/turn >/tmp/replies"
    run_inside(root, "sh", "-ec", line)
    shutil.move(root / "tmp" / there.name, there)
    replies = _parsed((root / "tmp/replies").read_text())
    expected = subprocess.check_output(
        [sys.executable, "-m", "companion", *arguments],
        input=f"{_TURNS[game]}shot {here}\n",
        cwd=root / SOURCE.lstrip("/"),
        text=True,
    )
    expect(all(reply["ok"] for reply in replies) and replies[0]["events"], f"It replied {replies}")
    expect(replies[:-1] == _parsed(expected)[:-1], f"{game} replied otherwise: {replies}")
    expect(same_picture(*map(pygame.image.load, (there, here))), f"{there} differs from {here}.")


def _parsed(replies: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in replies.splitlines()]


if __name__ == "__main__":
    sys.exit(main())
