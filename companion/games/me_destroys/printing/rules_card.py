"""The rules on one page, with the numbers of the house rules in force."""

from companion.engine.view import MapDoor, MapProp
from companion.games.me_destroys.model.house_rules import HouseRules
from companion.games.me_destroys.model.scenario import CHARACTERS, ITEMS, MODIFIERS
from companion.games.me_destroys.model.wording import dice_formula
from companion.games.me_destroys.model.world import BoardIndex
from companion.games.me_destroys.printing.symbols import (
    KIND_NAMES,
    draw_door,
    draw_prop,
    draw_symbol,
)
from companion.games.me_destroys.rules.conditions import describe
from companion.games.me_destroys.rules.inventory import item_stats
from companion.games.me_destroys.rules.rolls import COVER, ESCAPE_BONUS, ESCAPE_DIE
from companion.games.me_destroys.rules.rounds import MORTY_INSPIRED
from companion.games.me_destroys.rules.spawning import METER_DIE
from companion.printing.document import Document, Stroke
from companion.printing.furniture import RULED, headed_page
from companion.printing.inks import BLUE, YELLOW, Ink
from companion.printing.paper import Area
from companion.printing.typesetting import Passage, fitted
from companion.text.messages import (
    commas,
    labelled,
    msg,
    msg_in,
    one_of,
    plural,
    sentences,
    with_full_stop,
)

_AIM = msg(
    "Shut every chamber, see off the Meeseeks and finish the objectives. "
    "If all the Ricks are down at once, you lose."
)
_TEXT = 3.9


def print_rules_card(document: Document, index: BoardIndex, house: HouseRules) -> None:
    page = headed_page(document, msg("Meeseeks, Me Destroys"))
    document.bookmark(msg("Rules card"))
    document.text([Passage(_AIM, 3.4, True)], Area(page.x, page.y - 6.5, page.width, 5))
    half = (page.width - 8) / 2
    left, right = Area(page.x, page.y + 1, half, 26), Area(page.right - half, page.y + 1, half, 26)
    _table(document, left, _figure_rows(index), BLUE)
    limits = [msg("to {cm} cm", cm=limit) for limit in house.range_limits]
    needs: list[list[str]] = [
        [msg_in("table heading", "Range"), *limits, msg_in("table heading", "further")],
        [msg("A shot needs"), *map(str, house.range_needs)],
    ]
    _table(document, right, needs, YELLOW)

    sections = _left_column(index, house), _right_column(index, house)
    columns = document.language.worded([_passages(it) for it in sections])
    top = left.bottom + 4
    rooms = [Area(each.x, top, half, page.bottom - 19 - top) for each in (left, right)]
    # One size for both columns: that of the fuller.
    scale = min(
        fitted(column, room.width, room.height)[0].size / column[0].size
        for column, room in zip(columns, rooms, strict=True)
    )
    for column, room in zip(columns, rooms, strict=True):
        document.text(
            [it._replace(size=it.size * scale, gap=it.gap * scale) for it in column], room
        )
    _legend(document, page.below(page.bottom - 16))


def _passages(sections: dict[str, list[str]]) -> list[Passage]:
    return [
        passage
        for heading, lines in sections.items()
        for passage in (
            Passage(heading, 5, True, gap=3.4),
            *(Passage(line, _TEXT, gap=1) for line in lines if line),
        )
    ]


def _figure_rows(index: BoardIndex) -> list[list[str]]:
    rows = [
        [
            "",
            msg_in("table heading", "HP"),
            msg_in("table heading", "Move"),
            msg_in("table heading", "Melee"),
            msg_in("table heading", "Hack"),
        ]
    ]
    for stats in map(index.characters.__getitem__, CHARACTERS):
        dice = [dice_formula(sides) if sides else "–" for sides in (stats["melee"], stats["hack"])]
        rows.append([stats["name"], str(stats["hp"]), msg("{cm} cm", cm=stats["move"]), *dice])
    return rows


def _table(document: Document, area: Area, rows: list[list[str]], tint: Ink) -> None:
    head, first = 6.5, 25
    height, width = (area.height - head) / (len(rows) - 1), (area.width - first) / 4
    document.box(area._replace(height=head), None, tint)
    document.box(area, Stroke(0.3))
    for down, row in enumerate(rows):
        y = area.y + (head + (down - 0.5) * height if down else head / 2)
        document.label(row[0], (area.x + 2, y), 3.3, "left", within=first - 3)
        size = max(3.3, height * 0.45) if down else 3.1
        for across, cell in enumerate(row[1:]):
            at = area.x + first + (across + 0.5) * width, y
            document.label(cell, at, size, bold=not down or len(rows) == 2, within=width - 1)


def _left_column(index: BoardIndex, house: HouseRules) -> dict[str, list[str]]:
    cap, lives = house.meeseeks_cap, house.lives
    whose = (
        msg("Each Rick rolls his own.")
        if house.escape_roll_each
        else msg("One roll counts for all.")
    )
    incomplete, purposeless = house.incomplete_percent, house.purposeless_percent
    odd = sentences(
        [
            msg("{percent}% of them come with a part missing.", percent=incomplete)
            if incomplete
            else "",
            msg("{percent}% of them have no purpose.", percent=purposeless) if purposeless else "",
        ]
    )
    return {
        msg("A round"): [
            msg("1. The chambers spawn. The Meeseeks move, then act."),
            msg(
                "2. Every player moves. Then each takes one action, in any order: shoot, strike, "
                "hack, press a button or use an item."
            ),
        ],
        msg("Shooting"): [
            msg(
                "Roll a D10 against the table above. Take 1 off for each cm that you moved. Add "
                "{bonus} if you are in cover, and take {bonus} off if your target is.",
                bonus=COVER,
            ),
            msg("A 10 on the die always hits, and a 1 always misses.")
            if house.natural_rolls
            else "",
            msg(
                "A weapon fires once a round. Walls stop shots. A prop covers a figure that "
                "touches it. With bases touching you can strike instead, for your melee die, and "
                "never miss."
            ),
        ],
        msg("The Meeseeks"): [
            msg(
                "Each open chamber adds a {die} to its meter every round. At "
                "{threshold} it empties, and out comes a Meeseeks with an objective. "
                "It visits its route's markers in order.",
                die=dice_formula(METER_DIE),
                threshold=house.spawn_threshold,
            ),
            plural(
                cap,
                "In full and auto mode, at most {count} is in play at once.",
                "In full and auto mode, at most {count} are in play at once.",
            )
            if cap
            else "",
            msg("Unless the board differs: {rules}", rules=odd) if odd else "",
            sentences(
                [
                    msg(
                        "One that gets out costs every Rick {damage} HP.",
                        damage=dice_formula(ESCAPE_DIE, ESCAPE_BONUS),
                    ),
                    whose,
                ]
            ),
            msg("Touch one that has no purpose, and an action recruits it."),
        ],
        msg("Terminals, buttons, exits and doors"): [
            msg(
                "Hacking adds your hack die to a terminal's meter, until that reaches its level. "
                "Move or miss a round, and you start again. A button takes one action. Reaching "
                "an exit takes you off the board."
            ),
            msg("A shut door is a wall. End a move beside one that is not locked, and it opens."),
        ],
        msg("Wounds"): [
            msg("Healing can take you past your starting HP.")
            if house.overheal
            else msg("Healing stops at your starting HP."),
            msg("At 0 HP you are out for good: each character has 1 life.")
            if lives == 1
            else sentences(
                [
                    msg("At 0 HP you miss a players' phase, then start afresh at the entrance."),
                    plural(
                        lives,
                        "Each character has {count} life.",
                        "Each character has {count} lives.",
                    )
                    if lives
                    else msg("Lives are unlimited."),
                ]
            ),
        ],
    }


def _right_column(index: BoardIndex, house: HouseRules) -> dict[str, list[str]]:
    items = [index.items[key] for key in ITEMS]
    if house.backward_scatter:
        drift = msg(
            "A grenade drifts {dice} cm, and -1 goes the opposite way.", dice=dice_formula(4, -2)
        )
    else:
        drift = msg("A grenade drifts {dice} cm, and -1 counts as 0.", dice=dice_formula(4, -2))
    return {
        msg("Items"): [
            *(
                with_full_stop(labelled(it["name"], commas(stats)))
                for it in items
                if (stats := item_stats(it))
            ),
            msg(
                "A weapon or a stack fills one slot. Healing is for someone else, whom you touch. "
                "Handing over is free as you move."
            ),
        ],
        msg("Grenades and portals"): [
            msg(
                "Lay the clock on your aim, with 12 to the north. A D12 gives the hour of the "
                "drift."
            ),
            sentences(
                [drift, msg("Everyone under the ring takes a separate roll, friend or foe.")]
            ),
            msg(
                "A portal opens 3 cm in front of you. Its far end drifts D4 cm and faces the hour "
                "of another D12. Enter either end from the front. It lasts for two trips, or "
                "until your next action phase. The gun then needs four rounds."
            ),
        ],
        msg("Morty"): [
            msg(
                "Each round a D100 of {faces} gives him a second action.",
                faces=one_of([str(face) for face in sorted(MORTY_INSPIRED)]),
            ),
            msg("Before he uses a weapon, grenade or portal gun, roll a D4. On a 1 it backfires."),
            msg(
                "He can flatter a Rick with a D20: up to 3 costs the Rick 3 HP, and 11 or more "
                "gives him 5."
            ),
        ],
        msg("Modifiers"): [
            msg(
                "They bite and count down as their bearer's phase begins. ACU is added to a roll "
                "to hit."
            ),
            *(describe(index.modifiers[key]) for key in MODIFIERS),
        ],
    }


def _legend(document: Document, area: Area) -> None:
    document.line([(area.x, area.y), (area.right, area.y)], RULED)
    names = [*KIND_NAMES.values(), msg("Wall"), msg("Door"), msg("Prop")]
    spots = [(area.x + (n + 0.5) * area.width / len(names), area.y + 7) for n in range(len(names))]
    for kind, at in zip(KIND_NAMES, spots, strict=False):
        draw_symbol(document, kind, "1" if kind == "marker" else "", at, 8)
    (wall, y), (door, _), prop = spots[-3:]
    document.line([(wall - 6, y), (wall + 6, y)], Stroke(1.6))
    draw_door(document, MapDoor("", 0, 0, 2, 0), (door - 5, y), 5)
    draw_prop(document, MapProp("", (0, 0, 2, 2), "crate"), Area.around(*prop, 8, 8), Stroke())
    for name, (x, y) in zip(names, spots, strict=True):
        document.label(name, (x, y + 7.3), 2.7, bold=False, within=area.width / len(names) - 1)
