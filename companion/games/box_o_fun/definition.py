"""Box o' Fun. Its rules and packs are imported only when it is played, for the memory's sake."""

from functools import partial
from typing import TYPE_CHECKING

from companion.engine.definition import Content, GameDefinition, Material, Mode, Rules
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.files.folders import ContentFolders, FileKind
from companion.files.reading import nearest
from companion.files.text import quoted
from companion.games.box_o_fun.model.house_rules import (
    PLAYERS,
    SHIPPED_TAGS,
    CardSettings,
    HouseRules,
)
from companion.games.box_o_fun.upgrades import UPGRADES

if TYPE_CHECKING:
    from companion.games.box_o_fun.model.state import QuickState, TrackedState


def _quick(material: Material, settings: Values) -> "Rules[QuickState]":
    from companion.games.box_o_fun.model.card_set import CardSet
    from companion.games.box_o_fun.modes.quick import QuickRules

    return QuickRules(CardSet(material, HouseRules(settings), rolls_dice=False))


def _tracked(material: Material, settings: Values, rolls_dice: bool) -> "Rules[TrackedState]":
    from companion.games.box_o_fun.model.card_set import CardSet
    from companion.games.box_o_fun.modes.tracked import TrackedRules

    return TrackedRules(CardSet(material, HouseRules(settings), rolls_dice))


def _load_content(setup: Setup, settings: Values, folders: ContentFolders) -> Content:
    """The material is {"cards": [PackCard, ...]}. Bad cards are left out and named."""
    from companion.games.box_o_fun.packs import load_cards

    shipped = CardSettings(settings).shipped
    cards, problems = load_cards(folders.named("packs"), folders.packs, shipped)
    material = {"cards": cards}
    # A slip in the tags to leave out would deal the very Dares that were not wanted.
    known = sorted({*SHIPPED_TAGS, *_tags(material)})
    slips = [
        f"No card has the tag {quoted(tag)}, so it leaves nothing out. "
        f'Did you mean "{nearest(tag, known)}"?'
        for tag in HouseRules(settings).leave_out_tags
        if tag.casefold() not in known
    ]
    left_out = ["Some cards were left out. The menu's log says why."] if problems else []
    return Content(material, [*slips, *map(str, problems)], next(iter(left_out + slips), ""))


def _tags(material: Material) -> list[str]:
    return sorted({tag for card in material["cards"] for tag in card["tags"]})


def _file_kinds() -> list[FileKind]:
    from companion.games.box_o_fun.packs import SIZE_LIMIT, read_pack

    suffixes = (".txt", ".toml", ".csv", ".tsv")
    return [FileKind("packs", suffixes, SIZE_LIMIT, lambda data, name: read_pack(data, name)[1])]


_QUICK = Mode("Quick: cards and timer", _quick)
_SCORED = Mode("Scored: you roll", partial(_tracked, rolls_dice=False))
_FULL = Mode("Full: the box rolls", partial(_tracked, rolls_dice=True))

BOX_O_FUN: "GameDefinition[QuickState | TrackedState]" = GameDefinition(
    id="box-o-fun",
    title="Box o' Fun",
    modes={"quick": _QUICK, "scored": _SCORED, "full": _FULL},
    house_rules=HouseRules,
    load_content=_load_content,
    setup_fields=(PLAYERS,),
    upgrades=UPGRADES,
    file_kinds=_file_kinds,
    other_settings=CardSettings.declared,
    words_in=_tags,
    ignored_fields=("chambers",),
)
