"""Reading a step that was saved with an older version of its game's state."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from companion.engine.calls import PageCall
from companion.engine.definition import OldStep, Rules
from companion.engine.runner import Position, Runner, encode


def upgraded(
    position: Position, upgrades: Sequence[Callable[[OldStep], None]], mode: str, rules: Rules[Any]
) -> tuple[Position, PageCall | None]:
    """The step as the current version would have saved it, and any page that it had open."""
    if not upgrades:
        return position, None
    step = OldStep(mode, json.loads(position.state), json.loads(position.pending))
    for upgrade in upgrades:
        upgrade(step)
    position = position._replace(state=encode(step.state), pending=encode(step.pending))
    runner = Runner(rules, position)
    runner.ask_the_unasked()
    return runner.position, step.page
