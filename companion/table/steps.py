"""The steps of the game on the table, brought up to date as they are read."""

from collections.abc import Sequence
from typing import Any

from companion.engine.calls import PageCall
from companion.engine.definition import GameDefinition, Material, Rules, Upgrade
from companion.engine.events import Event
from companion.engine.prompts import Prompt, Refusal, Value, answer_label
from companion.engine.upgrades import upgraded, upgraded_material
from companion.storage.format import SavedGame
from companion.storage.journal import Journal, Step
from companion.table.library import Library
from companion.text.messages import asked_and_answered, msg
from companion.text.saving import decode

_STEPS_REMEMBERED = 8  # finding the last action reads the same few again and again


class Steps:
    def __init__(
        self,
        journal: Journal,
        definition: GameDefinition[Any],
        saved: SavedGame,
        material: Material,
        rules: Rules[Any],
    ) -> None:
        self._journal, self._definition, self._saved = journal, definition, saved
        self._material, self._rules = material, rules
        self._recent: dict[int, tuple[Step, PageCall | None]] = {}

    def at(self, number: int) -> Step:
        return self.with_page(number)[0]

    def with_page(self, number: int) -> tuple[Step, PageCall | None]:
        """In format 1 an open page was part of the step."""
        found = self._recent.pop(number, None) or self._read(number)
        self._remember(number, found)
        return found

    def note_last(self, number: int, step: Step) -> None:
        self._recent = {each: it for each, it in self._recent.items() if each < number}
        self._remember(number, (step, None))

    def _remember(self, number: int, found: tuple[Step, PageCall | None]) -> None:
        self._recent[number] = found
        if len(self._recent) > _STEPS_REMEMBERED:
            del self._recent[next(iter(self._recent))]

    def _read(self, number: int) -> tuple[Step, PageCall | None]:
        step = self._journal.step(self._saved.id, number)
        upgrades, mode = _upgrades_since(step.version, self._definition), self._saved.mode
        position, page = upgraded(step.position, upgrades, mode, self._material, self._rules)
        return step._replace(position=position, version=self._definition.state_version), page


def saved_material(
    journal: Journal, library: Library, definition: GameDefinition[Any], game_id: int
) -> Material:
    """Brought up to date, off the loop, as it may hold 10,000 cards."""
    upgrades = _upgrades_since(journal.material_version(game_id), definition)
    text = journal.material(game_id)
    return library.read(lambda: upgraded_material(dict(decode(text)), upgrades))


def _upgrades_since(version: int, definition: GameDefinition[Any]) -> Sequence[Upgrade]:
    if version > definition.state_version:
        raise Refusal(msg("A newer version saved that game. It has been kept: upgrade to play it."))
    return definition.upgrades[version - 1 :]


def step_label(prompt: Prompt | None, value: Value, events: list[Event]) -> str:
    """What Undo calls a step. Every screen is told it, so it is never a secret."""
    if told := next((event.text for event in events if not event.secret), None):
        return told
    if prompt is None or prompt.kind == "confirm":
        return prompt.text if prompt else msg("Time up")
    if events:
        return prompt.text
    return asked_and_answered(prompt.text, answer_label(prompt, value))
