"""Workbooks as rows of text.

The reader sets aside memory for every cell up to the last one used, and aborts if there is not
enough. So it runs in a process of its own, with limits, and the daemon never grows.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from companion.files.reading import BadFile, Problem

UNPACKED_LIMIT = 16 * 1024 * 1024
CELL_LIMIT = 200_000
MEMORY_LIMIT = 160 * 1024 * 1024
SECONDS_LIMIT = 20

_READER = Path(__file__).with_name("workbook_reader.py")
_SMALLER = "Copy the cards to a new workbook, or save as CSV."
_REFUSALS = {
    "unpacked": f"it unpacks to over {UNPACKED_LIMIT // 1024**2} MiB. {_SMALLER}",
    "cells": f"its sheets span over {CELL_LIMIT} cells. {_SMALLER}",
    "stopped": f"it takes too much memory or time to read, as a far-off cell can. {_SMALLER}",
    "locked": "it has a password. Save a copy without one.",
    "damaged": "it cannot be read as a workbook. Open it and save it again, or save as CSV.",
}


class Worksheet(NamedTuple):
    name: str
    hidden: bool
    first_row: int  # as the spreadsheet numbers it
    rows: list[list[str]]


def worksheets(data: bytes, name: str) -> list[Worksheet]:
    limits = map(str, (UNPACKED_LIMIT, CELL_LIMIT, MEMORY_LIMIT))
    try:
        done = subprocess.run(
            [sys.executable, "-P", _READER, *limits],
            input=data,
            capture_output=True,
            timeout=SECONDS_LIMIT,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        raise BadFile(Problem(name, None, _REFUSALS["stopped"])) from None
    result = json.loads(done.stdout)
    if isinstance(result, str):
        raise BadFile(Problem(name, None, _REFUSALS[result]))
    return [Worksheet(*sheet) for sheet in result]
