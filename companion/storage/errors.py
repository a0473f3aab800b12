"""What can go wrong with the saves. None of it is a Refusal, which is the player's to mend."""

from companion.text.messages import msg


class StorageError(Exception):
    """The message gives the cause and the fix."""


class NotSaved(StorageError):
    """The disk would not take a change, so it did not happen."""


class Replaced(StorageError):
    """Another file is now in use, so what was read before is out of date."""


class StorageBug(StorageError):
    """The file is sound and the disk is well, so the fault is the program's."""


class CannotStart(StorageError):
    """The data folder cannot be used. Nothing in it was changed."""


class InUse(CannotStart):
    """Another box holds the data folder."""


class TooNew(CannotStart):
    """A later version wrote the save file."""


class Damaged(Exception):
    """A file is not what the box wrote. The database recovers, and raises `Replaced`."""


def bug_problem(error: Exception) -> str:
    return f"Not saved: that is a bug ({error}). The save file is sound, and has been left alone."


def disk_problem(error: Exception) -> str:
    text = str(error).lower()
    if "full" in text or "no space" in text:
        return msg("Not saved: the disk is full. Free some space, then try again.")
    if "readonly" in text or "read-only" in text or "unable to open" in text:
        return msg(
            "Not saved: the disk is read-only or full. Check the card and the folder's owner."
        )
    if "locked" in text:
        return msg("Not saved: another program has the save file open. Close it, then try again.")
    return msg(
        "Not saved: the disk is full or failing ({cause}). Free some space, or check the card.",
        cause=str(error),
    )


def recovery_notice(restored: bool, damaged_name: str) -> str:
    if not damaged_name:
        if restored:
            return msg("The save file was missing; the last good copy is back.")
        return msg("The save file was missing; there was no good copy.")
    if restored:
        return msg(
            "The save file was damaged; the last good copy is back. See {name}.", name=damaged_name
        )
    return msg("The save file was damaged; there was no good copy. See {name}.", name=damaged_name)
