"""`meeseeks backup`: one zip of the games, packs, scenarios, clips and settings."""

import argparse
import logging
import os
from pathlib import Path

from companion.app.arguments import add_path_arguments, box_paths_from
from companion.backup.making import write_backup
from companion.engine.prompts import Refusal
from companion.files.folders import sync_folder

_log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.zip", help="the backup to make")
    add_path_arguments(parser)


def run(args: argparse.Namespace) -> int:
    box_paths, target = box_paths_from(args), args.file.absolute()
    if not os.path.isdir(box_paths.data):
        raise Refusal(f"There is no data folder at {box_paths.data}. Name yours with --data.")
    if os.path.lexists(target):
        raise Refusal(f"{args.file} already exists. Choose another name, or remove it first.")
    partial = target.with_name(f".{target.name}.partial")
    try:
        try:
            with partial.open("wb") as file:
                holds, warning = write_backup(box_paths, file)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        sync_folder(target.parent)
    except OSError as error:
        raise Refusal(
            f"{args.file} cannot be written ({error.strerror}). Choose another folder."
        ) from None
    if warning:
        _log.warning("%s", warning)
    for kind, count in holds.items():
        print(f"{kind:<10}{count:>6}")
    print(f"\nThe backup is in {args.file}.")
    return 0
