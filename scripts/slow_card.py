"""A stand-in for a slow SD card, for the benchmarks, the kill test and the tests. It needs `cc`."""

import subprocess
from pathlib import Path


def slow_card(folder: Path, seconds: float) -> dict[str, str]:
    """Build it in `folder`, and return the variables that put a process on it."""
    library = folder.absolute() / "slow_card.so"
    source = Path(__file__).with_suffix(".c")
    subprocess.run(["cc", "-shared", "-fPIC", "-pthread", "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library), "SLOW_CARD_MS": str(round(1e3 * seconds))}
