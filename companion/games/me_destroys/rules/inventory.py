"""Item slots and stack limits."""

from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import dice_formula, joined, listed
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules.context import BoardContext


def slots_used(world: World, unit: Unit) -> int:
    held = unit["items"].items()
    return sum(count if world.item(key)["kind"] == "weapon" else 1 for key, count in held)


def carrying_rule(world: World, unit: Unit, item: Item) -> str:
    """What forbids `unit` to carry one more."""
    held = unit["items"].get(item["id"], 0)
    if held and item["kind"] != "weapon":
        full = held >= item["limit"]
        return f"{item['name']} is limited to {item['limit']} for each character." if full else ""
    slots = world.stats(unit)["slots"]
    if slots_used(world, unit) >= slots:
        return f"{unit['name']} has no free item slot, out of {slots}."
    return ""


def add_item(unit: Unit, item: Item, count: int = 1) -> None:
    unit["items"][item["id"]] = unit["items"].get(item["id"], 0) + count


def take_item(unit: Unit, item: Item) -> None:
    """An overruling GM may use up an item that is not held."""
    left = unit["items"].get(item["id"], 0) - 1
    if left > 0:
        unit["items"][item["id"]] = left
    else:
        unit["items"].pop(item["id"], None)


def give_what_fits(play: BoardContext, units: list[Unit], item: Item, count: int) -> None:
    """The log has a line for each, and the screen one for all who get the same."""
    takers: dict[int, list[str]] = {}
    for unit in units:
        given = 0
        while given < count and not carrying_rule(play, unit, item):
            add_item(unit, item)
            given += 1
        if given:
            takers.setdefault(given, []).append(unit["name"])
            play.log("item", f"{unit['name']} gets {stack_name(item, given)}", "success")
        if given < count:
            left = stack_name(item, count - given)
            play.tell("item", "!", f"{left} stays on the floor. {carrying_rule(play, unit, item)}")
    for given, names in takers.items():
        verb = "each get" if names[1:] else "gets"
        play.show("+", f"{joined(names)} {verb} {stack_name(item, given)}")


def choose_held(play: BoardContext, unit: Unit) -> Item:
    labels = {key: stack_name(play.item(key), count) for key, count in unit["items"].items()}
    return play.item(play.choose_label("item", "Which item?", labels))


def stack_name(item: Item, count: int) -> str:
    return item["name"] if count == 1 else f"{item['name']} ×{count}"


def carried(world: World, unit: Unit) -> str:
    return listed(stack_name(world.item(key), count) for key, count in unit["items"].items())


def item_stats(item: Item) -> list[str]:
    amount = dice_formula(item["die"], item["bonus"])
    match item["kind"]:
        case "weapon" if item["accuracy"]:
            return [f"{amount} damage", f"{item['accuracy']:+} ACU"]
        case "weapon":
            return [f"{amount} damage"]
        case "grenade":
            return [f"{amount} within {item['radius']} cm", f"range {item['range']} cm"]
        case "heal":
            return [f"heals {amount}"]
    return []
