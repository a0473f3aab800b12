"""The `meeseeks` command. Only the chosen subcommand is imported, to keep start-up short."""

import argparse
import errno
import gc
import logging
import os
import signal
import sys
from importlib import import_module

from companion.app.signals import STOP
from companion.cli.output import OutputFailed, discard_output, open_output
from companion.engine.prompts import Refusal
from companion.files import reader
from companion.files.reading import BadFile
from companion.storage.errors import StorageError
from companion.table.part import PartFault

COMMANDS = {
    "run": "Run the box: on a Pi's pins, in a simulator window, or as a text console",
    "script": "Drive the box on simulated GPIO, with a line of JSON for each command",
    "cards": "Check, list, export or print card packs",
    "scenario": "Check, list, draw or print Me Destroys scenarios",
    "simulate": "Play bot games, to balance a pack or a scenario",
    "backup": "Save the games, packs, scenarios, clips and settings in one zip",
    "restore": "Put a backup on the box, and keep what it replaces",
    "doctor": "Check this machine and its wiring, and say how to fix what is wrong",
    "firmware": "Install the sand timer's firmware on a Pico",
}


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # SDL would turn SIGTERM into an event, and the process would outlive it.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    logging.basicConfig(format="meeseeks: %(message)s")
    logging.getLogger("companion").setLevel(logging.INFO)
    open_output()
    if words[:1] in (["run"], ["script"]):
        # Until the table is open there is nothing to save.
        signal.signal(STOP, lambda *_: sys.exit(0))
    if words[:1] == ["run"]:
        gc.disable()  # until the first frame, as starting makes many objects and little garbage
    if words[:1] == ["script"]:
        reader.warm_up()  # to decode the commands
    try:
        try:
            args = _parser(words[0] if words else "").parse_args(words)
            status: int = import_module(f"companion.cli.{args.command}").run(args)
        finally:
            sys.stdout.flush()
    except (BadFile, Refusal, StorageError, PartFault) as error:
        print(f"meeseeks: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OutputFailed as error:
        discard_output()
        # The reader may just have had enough, as with `| head`. Windows calls that EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            cause = "it is closed" if error.errno == errno.EBADF else error.strerror
            advice = "Send it to a terminal, or to a file on a disk with room."
            print(f"meeseeks: The output cannot be written ({cause}). {advice}", file=sys.stderr)
        return 1
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="meeseeks", description="A one-button companion for Box o' Fun and Me Destroys."
    )
    if chosen not in COMMANDS:
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("meeseeks-companion"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name] + ".")
        if name == chosen:
            import_module(f"companion.cli.{name}").add_arguments(command)
    return parser
