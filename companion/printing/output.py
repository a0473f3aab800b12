"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from companion.files.reading import BadFile, Problem


@contextmanager
def replacing(path: Path, suffix: str = ".pdf") -> Iterator[BinaryIO]:
    """A file that takes `path`'s place at the end. A bad path is refused before the slow work."""

    def refused(message: str) -> BadFile:
        return BadFile(Problem(str(path), None, message))

    if path.suffix.lower() != suffix:
        raise refused(f"this makes a {suffix[1:].upper()}. End its name with {suffix}.")
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise refused("it is a folder or a device. Give --output the name of a file.")
    draft = target.with_name(f".meeseeks-{os.getpid()}.part")
    try:
        with open(draft, "wb") as file:
            yield file
        os.replace(draft, target)
    except OSError as error:
        raise refused(
            f"it cannot be written ({error.strerror}). Choose another --output."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
