"""Shooting, melee, grenades, escapes, and what goes wrong when Morty is armed."""

from companion.engine.calls import WayOut, action
from companion.engine.prompts import GM_ONLY, Option
from companion.games.me_destroys.actions.unit_actions import MEESEEKS_TURN, UnitAction
from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import listed, short_name
from companion.games.me_destroys.model.world import World, find, is_standing
from companion.games.me_destroys.rules import health, rolls
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.games.me_destroys.rules.context import BoardContext, unit_option
from companion.games.me_destroys.rules.cover import choose_with_cover, in_cover, set_cover
from companion.games.me_destroys.rules.inventory import take_item

SKIPPABLE = WayOut(leave="Skip")
_ADJUST = Option("adjust", "Set movement, cover...")


def _choose_target(
    play: BoardContext, attacker: Unit, text: str, cover_counts: bool = False
) -> Unit:
    if play.widened:
        targets = [unit for unit in play.standing() if unit is not attacker]
    else:
        targets = play.side(hostile=not attacker["hostile"])
    usual = play.state["last_target"]
    if cover_counts:
        choices = [(unit_option(unit), (unit, None)) for unit in targets]
        target, _ = choose_with_cover(play, "target", text, choices, usual)
    else:
        target = play.choose_unit("target", text, targets, usual)
    play.state["last_target"] = target["id"]
    return target


def _target_rule(world: World, unit: Unit) -> str:
    # The crowd comes last, so this is quick from either side.
    units = world.state["units"] if unit["hostile"] else reversed(world.state["units"])
    has_enemy = any(other["hostile"] != unit["hostile"] and is_standing(other) for other in units)
    return "" if has_enemy else "There is no enemy on the board."


def _shooting_rule(world: World, unit: Unit, weapon: Item) -> str:
    for condition in unit.get("conditions", ()):
        if condition["cannot_shoot"]:
            return f"{unit['name']} cannot shoot: {condition['name']}."
    if unit.get("fired", []).count(weapon["id"]) >= unit["items"][weapon["id"]]:
        return "A weapon fires once a round."
    return _target_rule(world, unit)


def _shot_modifiers(shooter: Unit, weapon: Item, target: Unit) -> list[tuple[int, str]]:
    return [
        *rolls.aim(shooter.get("moved", 0), in_cover(shooter), in_cover(target)),
        *((held["accuracy"], held["name"]) for held in shooter.get("conditions", ())),
        (weapon["accuracy"], weapon["name"]),
    ]


def _ranges_after_a_move(world: World, shooter: Unit) -> list[tuple[Option, tuple[int, int]]]:
    """Each range with each move, for a shooter whose own was not recorded. A whole one is usual."""
    if "moved" in shooter:
        return []
    bands = rolls.range_bands(world)
    return [
        (Option(f"{key} cm{cm}", f"Moved {cm}, {band.lower()}"), (needs, cm))
        for cm in range(min(move_allowance(world, shooter), rolls.FURTHEST_MOVE), 0, -1)
        for key, band, needs in bands
    ]


def _ask_range(play: BoardContext, shooter: Unit, weapon: Item, target: Unit) -> int:
    """Returns what the shot needs. Movement and cover that were not recorded can be given here."""

    def ask(key: str, *extra: tuple[Option, tuple[int, int]]) -> int:
        terms = rolls.spelled_out(_shot_modifiers(shooter, weapon, target))
        choices = [(option, (needs, 0)) for option, needs in rolls.range_choices(play)]
        needs, moved = play.choose(
            key, f"Range to {target['name']}?", [*choices, *extra], hint=terms and f"D10{terms}"
        )
        if moved:
            shooter["moved"] = moved
        return needs

    adjust = [(_ADJUST, (0, 0))] if play.seat == GM_ONLY else []
    if needs := ask("range", *_ranges_after_a_move(play, shooter), *adjust):
        return needs
    text = f"How many cm did {shooter['name']} move?"
    shooter["moved"] = play.number("moved", text, 0, 30, shooter.get("moved", 0))
    covers = rolls.ask_cover(play, in_cover(shooter), in_cover(target))
    for unit, covered in zip((shooter, target), covers, strict=True):
        set_cover(unit, covered)
    return ask("adjusted_range")


def _shoot(play: BoardContext, shooter: Unit, weapon: Item) -> None:
    target = _choose_target(play, shooter, f"{shooter['name']} shoots whom?", cover_counts=True)
    needs = _ask_range(play, shooter, weapon, target)
    shooter.setdefault("fired", []).append(weapon["id"])
    if fumbles(play, shooter, weapon):
        return
    who = f"{shooter['name']} shoots at {target['name']}"
    if rolls.roll_to_hit(play, who, needs, _shot_modifiers(shooter, weapon, target)):
        _strike(play, target, weapon, shooter)


def _strike(play: BoardContext, victim: Unit, weapon: Item, attacker: Unit | None) -> None:
    damage = rolls.roll_amount(play, weapon["die"], weapon["bonus"], "Damage", victim["name"])
    health.hurt(play, victim, damage, by=attacker)


def _melee_rule(world: World, unit: Unit, _: Item) -> str:
    if not world.stats(unit)["melee"]:
        return f"{unit['name']} has no melee die."
    return _target_rule(world, unit)


def _melee(play: BoardContext, attacker: Unit, _: Item) -> None:
    target = _choose_target(play, attacker, "Hit whom? Bases must touch")
    die = play.stats(attacker)["melee"] or play.number("die", "How many sides?", 2, 100, 6)
    play.log("melee", f"{attacker['name']} strikes {target['name']}")
    health.hurt(play, target, rolls.roll_amount(play, die, 0, "Melee"), by=attacker)


def _throw(play: BoardContext, thrower: Unit, grenade: Item) -> None:
    reach = grenade["range"]
    too_far = Option("beyond", f"Over {reach} cm", f"{grenade['name']} has a range of {reach} cm.")
    within = Option("within", f"Up to {reach} cm")
    play.choose("range", "How far is the throw?", [(within, None), (too_far, None)])
    take_item(thrower, grenade)
    if not fumbles(play, thrower, grenade):
        rolls.scatter_grenade(play, f"{thrower['name']}'s {grenade['name']}")
        play.ask_gm(blast(grenade["id"], thrower["id"], play.own_dice, ""))


@action("blast", SKIPPABLE)
def blast(play: BoardContext, item: str, by: str, own_dice: bool, fumbler: str) -> None:
    play.own_dice |= own_dice
    grenade = play.item(item)
    centre = f" of {fumbler}" if fumbler else ""
    text = f"Who is within {grenade['radius']} cm{centre}?"
    enemies_first = sorted(play.standing(), key=lambda unit: not unit["hostile"] or bool(centre))
    victims = play.choose_units("victims", text, enemies_first)
    _harm(play, victims, grenade, by)


def fumbles(play: BoardContext, unit: Unit, item: Item) -> bool:
    """Morty has no primary weapon, so anything dangerous is a special one in his hands."""
    if play.kind(unit) != "morty":
        return False
    result = play.roll(4, "Fumble on 1")
    if result > 1:
        play.log("roll", f"{unit['name']} uses the {item['name']}, with no fumble (D4: {result})")
        return False
    play.tell("fumble", "!!!", f"{unit['name']} fumbles the {item['name']} (D4: 1)", "anger")
    if item["kind"] == "grenade":
        play.ask_gm(blast(item["id"], unit["id"], play.own_dice, unit["name"]))
    elif play.ricks():
        play.ask_gm(fumble(item["id"], unit["id"], play.own_dice))
    return True


@action("fumble", SKIPPABLE)
def fumble(play: BoardContext, item_id: str, by: str, own_dice: bool) -> None:
    play.own_dice |= own_dice
    item = play.item(item_id)
    victims = play.choose_units("victims", "Which Ricks does it catch?", play.ricks())
    if item["kind"] == "weapon" or not victims:
        _harm(play, victims, item, by)
        return
    for rick in victims:
        play.tell("fumble", "!!!", f"{rick['name']} drops through: the GM says where to", "portal")


def _harm(play: BoardContext, victims: list[Unit], item: Item, by: str) -> None:
    attacker = find(play.state["units"], by)
    if victims:
        play.log("blast", f"The {item['name']} catches {listed(map(short_name, victims))}")
    else:
        play.tell("blast", "-", f"The {item['name']} catches nobody")
    for victim in victims:
        _strike(play, victim, item, attacker)


def _escape(play: BoardContext, meeseeks: Unit, _: Item) -> None:
    play.count("escaped")
    play.tell("escape", "OUT", f"{meeseeks['name']} escapes!", "blast")
    health.remove(play, meeseeks)
    damage = None
    for rick in play.ricks():
        if damage is None or play.house.escape_roll_each:
            subject = rick["name"] if play.house.escape_roll_each else ""
            damage = rolls.roll_amount(
                play, rolls.ESCAPE_DIE, rolls.ESCAPE_BONUS, "Escape", subject
            )
        health.hurt(play, rick, damage, "the escape")


SHOOT = UnitAction(
    "shoot",
    "Shoot",
    "Who shoots?",
    _shoot,
    item="handgun",
    rule=_shooting_rule,
    always_listed=True,
    cover_counts=True,
)
MELEE = UnitAction("melee", "Melee", "Who attacks?", _melee, rule=_melee_rule)
GRENADE = UnitAction("grenade", "Throw a grenade", "Who throws?", _throw, item="grenade")
ESCAPE = UnitAction(
    "escape",
    "Meeseeks escapes",
    "Which one escapes?",
    _escape,
    MEESEEKS_TURN,
    takes_action=False,
    suits=lambda world, unit: unit["hostile"],
)
