"""A Meeseeks' effect in a few words."""

from companion.engine.wording import counted
from companion.games.box_o_fun.model.effects import SURPRISE, MeeseeksEffect

_REMINDERS = {
    "reroll": "re-roll {dice}",
    "reroll face": "re-roll any {number}s",
    "value": "counts as a {number}",
    "extra": "roll {extra_dice}",
    "flip": "flip a die",
    "nudge": "a die +1 or -1",
    "set": "set a die",
    "heal": "+{number} HP every turn",
    "shield": "blocks 1 hit",
    "kill": "kill a Meeseeks",
    "friend": "no more help",
    "nothing": "no help",
    "drop": "lose a die every turn",
    "rage": "5s hurt too",
    "hurt": "-{number} HP every turn",
    SURPRISE: "all leave",
}


def in_brief(effect: MeeseeksEffect) -> str:
    kind, number = effect
    return _REMINDERS[kind].format(
        number=number,
        dice=counted(number, "die", "dice") if number else "all",
        extra_dice=counted(number, "more die", "more dice"),
    )
