"""Turning text into a WAV file with espeak-ng, off every thread that matters."""

import subprocess
import threading
from collections.abc import Callable

PROGRAM = "espeak-ng"
DEFAULT_LANGUAGE = "en-us"
MAX_CHARACTERS = 600
_PATIENCE_SECONDS = 20
# A little slow, with a gap between words, to be understood across a table.
_ARGUMENTS = ("--stdin", "--stdout", "-b", "1", "-s", "150", "-g", "3", "-p", "60")


class Reading:
    """One text on its way through espeak-ng. `done` is called once `wav` or `problem` is set."""

    def __init__(
        self, text: str, done: Callable[["Reading"], None], language: str = DEFAULT_LANGUAGE
    ) -> None:
        self._language = language
        self.wav = b""
        self.problem = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        threading.Thread(target=self._run, args=(text, done), name="espeak", daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
        if self._process is not None:
            self._process.kill()

    def _run(self, text: str, done: Callable[["Reading"], None]) -> None:
        try:
            self._synthesise(text)
        except OSError as error:
            self.problem = (
                f"Reading aloud needs {PROGRAM}, which cannot be run ({error.strerror}). "
                f"Install it with: sudo apt install {PROGRAM}"
            )
        done(self)

    def _synthesise(self, text: str) -> None:
        pipe = subprocess.PIPE
        command = [PROGRAM, *_ARGUMENTS, "-v", self._language]
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as run:
            self._process = run
            if self._cancelled:
                run.kill()
            try:
                self.wav, _ = run.communicate(plain(text).encode(), _PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                run.kill()
        if run.returncode != 0 and self._language != DEFAULT_LANGUAGE:
            self.problem = (
                f'{PROGRAM} could not read in "{self._language}". '
                f"Set sound.language to a language listed by: {PROGRAM} --voices"
            )
        elif run.returncode != 0:
            self.problem = f'{PROGRAM} failed. To see why, run: {PROGRAM} -w /dev/null "test"'


def plain(text: str) -> str:
    """Drop what espeak-ng takes as orders: control characters, and [[phonemes]]."""
    if len(text) > MAX_CHARACTERS:
        text = text[:MAX_CHARACTERS].rsplit(" ", 1)[0]
    return "".join(
        letter if letter.isprintable() and letter not in "[]" else " " for letter in text
    )
