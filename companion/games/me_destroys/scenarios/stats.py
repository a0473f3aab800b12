"""A scenario's own items, modifiers and characters."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, get_args

from companion.engine.wording import counted
from companion.files.text import fold
from companion.games.me_destroys.model.scenario import (
    CHARACTERS,
    ITEMS,
    MODIFIERS,
    NO_MODIFIER,
    Character,
    Item,
    Kind,
    Modifier,
)
from companion.games.me_destroys.scenarios.names import Named, Names
from companion.games.me_destroys.scenarios.section import AMOUNT_LIMIT, Choice, Roll, Section

ItemKind = Literal["weapon", "grenade", "portal_gun", "heal", "plain"]
ITEM_KINDS: tuple[ItemKind, ...] = get_args(ItemKind)
KINDS: tuple[Kind, ...] = get_args(Kind)

# The built-in item whose numbers a new one of that kind starts from.
_MODELS = {"weapon": "handgun", "grenade": "grenade", "heal": "regenerest"}
_WITHOUT_NUMBERS = "portal_gun"


def read_item(named: Named) -> Item:
    section = named.section
    usual: ItemKind = "plain"
    if "damage" in section.keys:
        usual = "grenade" if "radius" in section.keys else "weapon"
    elif "heal" in section.keys:
        usual = "heal"
    if built_in := ITEMS.get(named.id):
        kind = _fixed_kind(named, built_in["kind"])
    else:
        kind = section.choice("kind", usual, ITEM_KINDS)
    item = (built_in or ITEMS[_MODELS.get(kind, _WITHOUT_NUMBERS)]).copy()
    item.update({"id": named.id, "name": named.name, "kind": kind})
    item["text"] = section.passage("text")
    if kind in _MODELS:
        key = "heal" if kind == "heal" else "damage"
        item["die"], item["bonus"] = section.roll(key, Roll(item["die"], item["bonus"]))
    if kind == "weapon":
        item["accuracy"] = section.number("accuracy", item["accuracy"], -9, 9)
    else:
        item["limit"] = section.number("limit", item["limit"], 1, 20)
    if kind == "grenade":
        item["range"] = section.number("range", item["range"], 1, 200)
        item["radius"] = section.number("radius", item["radius"], 1, 30)
    return item


def read_modifier(named: Named) -> Modifier:
    section, usual = named.section, MODIFIERS.get(named.id, NO_MODIFIER)
    return Modifier(
        id=named.id,
        name=named.name,
        damage=section.number("damage", usual["damage"], 0, AMOUNT_LIMIT),
        accuracy=section.number("accuracy", usual["accuracy"], -9, 9),
        move=section.number("move", usual["move"], -20, 20),
        cannot_shoot=section.flag("cannot_shoot", usual["cannot_shoot"]),
        rounds=section.number("rounds", usual["rounds"], 0, 20),
    )


def read_character(named: Named, names: Names, items: Mapping[str, Item]) -> Character:
    section = named.section
    if named.id in CHARACTERS:
        usual = CHARACTERS[_fixed_kind(named, CHARACTERS[named.id]["kind"])]
    else:
        usual = CHARACTERS[section.choice("kind", "rick", KINDS)]
    if section.get("kind") is None and named.id not in CHARACTERS:
        section.complain(
            "", 'this character has no kind. Add kind = "rick", "morty" or "meeseeks".'
        )
    loadout = usual["items"]
    if section.get("items") is not None:
        entries = range(len(section.entries("items", 40)))
        loadout = [names.refer(section, "items", ("item",), index) for index in entries]
    character = Character(
        id=named.id,
        name=named.name,
        kind=usual["kind"],
        hp=section.number("hp", usual["hp"], 1, AMOUNT_LIMIT),
        move=section.number("move", usual["move"], 0, 30),
        actions=section.number("actions", usual["actions"], 1, 5),
        melee=section.die("melee", usual["melee"]),
        hack=section.die("hack", usual["hack"], optional=True),
        slots=section.number("slots", usual["slots"], 0, 9),
        items=list(filter(None, loadout)),
    )
    _check_loadout(section, character, items)
    return character


def _fixed_kind(named: Named, kind: Choice) -> Choice:
    """The rules use the built-in ids, so their numbers can change but not what they are."""
    if fold(named.section.name("kind", kind)) != kind:
        message = f'the built-in "{named.id}" is of kind {kind}. Give this one another id.'
        named.section.complain("kind", message)
    return kind


def _check_loadout(section: Section, character: Character, items: Mapping[str, Item]) -> None:
    """Each weapon takes a slot, and so does each stack of anything else."""
    stacks = Counter(key for key in character["items"] if items[key]["kind"] != "weapon")
    slots = len(character["items"]) - stacks.total() + len(stacks)
    if slots > character["slots"]:
        cause = f"its items need {counted(slots, 'slot')}, and it has {character['slots']}."
        section.complain("items", f"{cause} Remove an item or raise slots.")
    for key, count in stacks.items():
        if count > items[key]["limit"]:
            cause = f'it has {count} of "{key}", whose limit is {items[key]["limit"]}.'
            section.complain("items", f"{cause} Remove some.")
