"""Checks that all the installer asks pip for has a wheel for a Pi: python -m scripts.wheels"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

REPOSITORY = Path(__file__).resolve().parents[1]
# The Python and the minor version of glibc in each Raspberry Pi OS. The patch level counts:
# some packages refuse an early 3.11.
SYSTEMS = {"Bookworm": ("3.11.2", 36), "Trixie": ("3.13.5", 41)}


def requirements(python: str) -> list[str]:
    """pip would judge the markers by this machine, so they are judged here."""
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())
    listed = [
        *project["build-system"]["requires"],
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["firmware"],
    ]
    pi = {
        "sys_platform": "linux",
        "platform_machine": "aarch64",
    }
    pi |= {"python_full_version": python, "python_version": python.rpartition(".")[0]}
    wanted = [it for it in map(Requirement, listed) if not it.marker or it.marker.evaluate(pi)]
    return [str(requirement).split(";")[0] for requirement in wanted]


def wheels_for(wanted: list[str], python: str, glibc: int) -> list[str]:
    """Their wheels and those of all that they need, or none if pip lacks one, which it names."""
    platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"),
            *("--dest", folder, "--constraint", str(REPOSITORY / "constraints.txt")),
            *("--python-version", python, *(f"--platform={name}_aarch64" for name in platforms)),
        ]
        if subprocess.run([*command, *wanted]).returncode:
            return []
        return sorted(wheel.name for wheel in Path(folder).iterdir())


def main() -> int:
    status = 0
    for system, (python, glibc) in SYSTEMS.items():
        if wheels := wheels_for(requirements(python), python, glibc):
            native = [name.split("-")[0] for name in wheels if "aarch64" in name]
            print(f"ok  {system}, Python {python}: {len(wheels)} wheels. Built for aarch64:")
            print(f"    {', '.join(native)}")
        else:
            print(f"FAILED: {system}, Python {python}. pip's own message is above.")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
