"""What is kept of the last action, if it rolled, so that the GM can overrule one of its dice.

It holds parts of the state as they were, so an upgrade that reshapes the state must drop it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict, cast

from companion.engine.pending import Pending, identity
from companion.engine.reverting import Change, changes_between, revert
from companion.games.me_destroys.model.state import State

_KEY = "last_roll"


class ThrownDie(NamedTuple):
    purpose: str
    sides: int
    result: int


class LastRoll(TypedDict):
    pending: Pending  # the action, with its answers
    dice: Sequence[Sequence[Any]]  # each a `ThrownDie`
    changes: list[Change]  # that it made to the state
    follow_ups: list[list[Any]]  # the identity of each


def last_roll(state: State) -> LastRoll | None:
    return cast(LastRoll | None, state.get(_KEY))


def forget(state: State) -> None:
    """After any other change to the state, as it could then not be rewound."""
    cast(dict[str, Any], state).pop(_KEY, None)


def note(
    state: State,
    before: State | None,
    pending: Pending,
    dice: list[ThrownDie],
    follow_ups: list[Pending],
) -> None:
    """At the end of every action."""
    forget(state)
    if not (dice and before):
        return
    earlier = before.copy()
    forget(earlier)
    pending.pop("question", None)
    pending.pop("scene", None)
    cast(dict[str, Any], state)[_KEY] = LastRoll(
        pending=pending,
        dice=dice,
        changes=list(changes_between(earlier, state)),
        follow_ups=[identity(each) for each in follow_ups],
    )


def rewind(state: State) -> None:
    """Back to just before that action."""
    revert(state, cast(dict[str, Any], state).pop(_KEY)["changes"])
