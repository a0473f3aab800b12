"""Reading a step, or material, that was saved with an older version of its game."""

from collections.abc import Sequence
from typing import Any

from companion.engine.calls import PageCall
from companion.engine.definition import Material, OldStep, Rules, Upgrade
from companion.engine.runner import Position, Runner
from companion.text.saving import decode, encode


def upgraded_material(material: dict[str, Any], upgrades: Sequence[Upgrade]) -> Material:
    for upgrade in upgrades:
        upgrade.material(material)
    return material


def upgraded(
    position: Position,
    upgrades: Sequence[Upgrade],
    mode: str,
    material: Material,
    rules: Rules[Any],
) -> tuple[Position, PageCall | None]:
    """The step as the current version would have saved it, and any page that it had open."""
    if not upgrades:
        return position, None
    step = OldStep(mode, material, decode(position.state), decode(position.pending))
    for upgrade in upgrades:
        upgrade.step(step)
    position = position._replace(state=encode(step.state), pending=encode(step.pending))
    runner = Runner(rules, position, decode(position.state))
    runner.ask_the_unasked()
    return runner.position, step.page
