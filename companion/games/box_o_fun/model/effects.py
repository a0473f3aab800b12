"""What a Meeseeks can do: the kinds of effect, and how people write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from companion.games.box_o_fun.model.spelling import PLURAL_FACE, in_digits


class EffectKind(NamedTuple):
    usage: str  # N is a count, F a face
    help: str
    worth: int  # to its owner: below 0 it harms. The least worth is offered first for a kill.
    most: int = 0  # the largest number that it takes; 0 if it takes none
    implied: int | None = 0  # the number when none is written; None if one must be


class MeeseeksEffect(NamedTuple):
    kind: str  # a key of EFFECT_KINDS, or TEXT_ONLY
    number: int = 0


TEXT_ONLY = ""
SURPRISE = "peace"

EFFECT_KINDS = {
    "reroll": EffectKind("reroll, reroll N", "Re-roll all your loose dice, or N of them.", 5, 5),
    "reroll face": EffectKind(
        "reroll face F", "Re-roll any of your loose dice that show F.", 2, 6, None
    ),
    "value": EffectKind("value F", "Stands in for a die that shows F.", 4, 6, None),
    "extra": EffectKind("extra N", "Roll N more dice this turn.", 4, 3, 1),
    "flip": EffectKind("flip", "Turn one loose die to its opposite face.", 3),
    "nudge": EffectKind("nudge", "Turn one loose die up or down by 1.", 4),
    "set": EffectKind("set", "Turn one loose die to any other face.", 7),
    "heal": EffectKind("heal N", "Gain N HP, up to 5.", 3, 5, 1),
    "shield": EffectKind("shield", "Anger costs you 1 HP less.", 3),
    "kill": EffectKind("kill", "Kill one of your Meeseeks, even this one.", 1),
    "friend": EffectKind("friend", "Draw one more Meeseeks when this one arrives.", 0),
    "nothing": EffectKind("nothing", "No help at all. It still counts for anger.", 0),
    "drop": EffectKind("drop", "Return one die from your Request to the pool.", -2),
    "rage": EffectKind("rage", "Anger dice hurt on a 5 as well as a 6.", -1),
    "hurt": EffectKind("hurt N", "Lose N HP.", -3, 5, 1),
    SURPRISE: EffectKind(SURPRISE, "Not a Meeseeks: all of yours leave, and it is discarded.", 0),
}

_OPEN_KINDS = [name for name in EFFECT_KINDS if name != SURPRISE]

# What is left of other spellings once their numbers and filler are gone.
_OTHER_NAMES = {
    spelling: name
    for name, spellings in {
        TEXT_ONLY: "text, text only, manual, no effect",
        "reroll face": "rerollface, reroll value",
        "value": "give, gives, given, given value, give value, provide, provides, free, counts as",
        "extra": "roll extra, roll more, add, extradie, extradice",
        "heal": "gain hp, heal hp",
        "hurt": "damage, lose hp, hurt hp",
        "friend": "draw, draw more, draw another",
        "nothing": "do nothing, no help",
    }.items()
    for spelling in spellings.split(", ")
}
_FILLER = {"a", "an", "all", "any", "die", "dice", "loose", "meeseeks", "of", "the", "your"}
_ON_DICE = ("reroll", "extra", "flip", "nudge", "set", "drop")
_WORDINGS = (
    (r"re\Wroll", "reroll"),
    (r"hit ?points?", "hp"),
    (r"any number of", "any"),
    (r"^reroll (?:(?:a|any) )?(?:loose )?die\W*$", "reroll 1"),
    (r"^\+ ?(\d) ?(?:die|dice)$", r"extra \1"),
    (r"^\+ ?(\d) ?hp$", r"heal \1"),
    (r"^[-−] ?(\d) ?hp$", r"hurt \1"),
)


def canonical_effect(written: str) -> str:
    """The one spelling of `written`, or a ValueError with the cause and the fix."""
    text = in_digits(written.casefold().replace("_", " "))
    for pattern, meaning in _WORDINGS:
        text = re.sub(pattern, meaning, text)
    if re.search(r"\d face\W*$", text):
        raise ValueError('it does not say which face. Write it like "reroll face 2".')
    text = re.sub(rf"(?<![-\d]){PLURAL_FACE}", r" face \1", text)
    words = re.findall(r"[^\W\d]+", text)
    name = " ".join(dict.fromkeys(word for word in words if word not in _FILLER))
    if _OTHER_NAMES.get(name) == TEXT_ONLY:
        return TEXT_ONLY
    name = _OTHER_NAMES.get(name, name)
    if name not in EFFECT_KINDS or _filler_contradicts(name, text, set(words)):
        raise ValueError(
            f"there is no such effect. Use one of: {', '.join(_OPEN_KINDS)}; "
            "or leave it empty for a card that the table carries out."
        )
    if name in _ON_DICE and (face := re.search(r"\b(?:a|any|all|the|your) ([1-6])\W*$", text)):
        raise ValueError(
            f"the {face[1]} could be a count or a face. "
            f'Write it like "reroll 2 dice", "reroll face {face[1]}" or "value {face[1]}".'
        )
    kind = EFFECT_KINDS[name]
    numbers = [int(number) for number in re.findall(r"(?:(?<!\w)-)?\d+", text)]
    if not kind.most:
        if numbers not in ([], [1]):
            raise ValueError(f'it takes no number. Write "{name}".')
        return name
    if not numbers and kind.implied is not None:
        return f"{name} {kind.implied}" if kind.implied else name
    if len(numbers) != 1 or not 1 <= numbers[0] <= kind.most:
        raise ValueError(f'it takes one number from 1 to {kind.most}. Write it like "{name} 2".')
    return f"{name} {numbers[0]}"


def _filler_contradicts(name: str, text: str, words: set[str]) -> bool:
    """Words that are passed over can still say otherwise: "kill all" or "add a Meeseeks"."""
    if "all" in words and name not in ("reroll", "reroll face", "nothing", SURPRISE):
        return True
    if name == "value":
        return bool(re.search(r"\d (?:\w+ )?(?:die|dice)\b", text))
    if name in _ON_DICE:
        return "meeseeks" in words
    return name in ("kill", "friend", "hurt") and not words.isdisjoint(("die", "dice"))


@lru_cache(maxsize=128)
def effect_of(canonical: str) -> MeeseeksEffect:
    name, _, number = canonical.rpartition(" ")
    return MeeseeksEffect(name, int(number)) if number.isdigit() else MeeseeksEffect(canonical)
