"""Actions that are not attacks: hacking, pressing, healing, flattery, recruiting, handing over."""

from companion.engine.actions import Impossible
from companion.games.me_destroys.actions.unit_actions import UnitAction, against_all
from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.names import short_name
from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import FixtureKind, FixtureState, Unit
from companion.games.me_destroys.model.wording import dice_formula
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import hacking, health, inventory, rolls, triggers, units
from companion.games.me_destroys.rules.conditions import is_armless
from companion.games.me_destroys.rules.context import BoardContext, unit_option
from companion.games.me_destroys.rules.hacking import choose_fixture
from companion.games.me_destroys.rules.rolls import Amount
from companion.games.me_destroys.rules.spawning import is_purposeless, set_goal
from companion.text.messages import labelled, msg, msg_in, with_notes

FLATTERY_HARM, FLATTERY_GAIN = 3, 5
_ERRANDS = (
    msg("Guard this spot"),
    msg("Press the button"),
    msg("Block the exit"),
    msg("Fetch an item"),
)


def _any_unused(world: World, kind: FixtureKind) -> bool:
    return any(
        f["kind"] == kind and (world.widened or not f["used"]) for f in world.state["fixtures"]
    )


def _hack_rule(world: World, unit: Unit, _: Item) -> str:
    if not world.stats(unit)["hack"]:
        return msg("{name} has no hack die.", name=unit["name"])
    if not (terminals := hacking.within_reach(world, unit, "terminal")):
        return msg("{name} is not at a terminal.", name=unit["name"])
    unhacked = [terminal for terminal in terminals if not terminal["used"]] or terminals
    return against_all(hacking.hacking_rule(world, terminal, unit["id"]) for terminal in unhacked)


def _hack(play: BoardContext, unit: Unit, _: Item) -> None:
    hack(play, unit, hacking.choose_terminal(play, unit))


def hack(play: BoardContext, unit: Unit, terminal: FixtureState) -> None:
    die = play.stats(unit)["hack"] or play.number("die", msg("How many sides?"), 2, 100, 4)
    if hacking.roll_hack(play, terminal, unit["id"], unit["name"], die):
        triggers.use(play, terminal, unit)


def _press_rule(world: World, unit: Unit, _: Item) -> str:
    if is_armless(unit):
        return msg("{name} is armless, and cannot press a button.", name=unit["name"])
    if not (buttons := hacking.within_reach(world, unit, "button")):
        return msg("{name} is not at a button.", name=unit["name"])
    unpressed = [button for button in buttons if not button["used"]] or buttons
    return against_all(map(hacking.fixture_rule, unpressed))


def _press(play: BoardContext, unit: Unit, _: Item) -> None:
    press(
        play, unit, choose_fixture(play, msg("Which button? Bases must touch"), "button", user=unit)
    )


def press(play: BoardContext, unit: Unit, button: FixtureState) -> None:
    triggers.use(play, button, unit)


def _touching(world: World, unit: Unit, other: Unit) -> bool:
    return world.widened or world.ruler.touches(world, unit, other)


def allies_touching(world: World, unit: Unit) -> list[Unit]:
    side = world.side(unit["hostile"])
    return [other for other in side if other is not unit and _touching(world, unit, other)]


def _patient_rule(medic: Unit, patient: Unit, medicine: Item) -> str:
    if patient is medic:
        return msg("{item} cannot be used on yourself.", item=medicine["name"])
    return "" if patient["hp"] else msg("Healing does not revive.")


def _medic_rule(world: World, unit: Unit, medicine: Item) -> str:
    return "" if allies_touching(world, unit) else _patient_rule(unit, unit, medicine)


def _inject(play: BoardContext, medic: Unit, medicine: Item) -> None:
    patients = [
        unit
        for unit in play.state["units"]
        if "exited" not in unit and (play.widened or unit["hostile"] == medic["hostile"])
        if _touching(play, medic, unit)
    ]
    choices = [(unit_option(unit, _patient_rule(medic, unit, medicine)), unit) for unit in patients]
    weakest = min(allies_touching(play, medic), key=lambda unit: unit["hp"], default=medic)
    patient = play.choose("patient", msg("On whom? Bases must touch"), choices, weakest["id"])
    inventory.take_item(medic, medicine)
    play.log(
        "item",
        msg(
            "{name} uses {item} on {target}",
            name=medic["name"],
            item=medicine["name"],
            target=patient["name"],
        ),
    )
    play.show(
        badges.USE,
        msg("{name} treats {target}", name=short_name(medic), target=short_name(patient)),
    )
    healing = rolls.roll_amount(
        play, medicine["die"], medicine["bonus"], msg_in("what a die is rolled for", "Healing")
    )
    health.heal_or_revive(play, patient, healing, medicine["name"])


def _flatter(play: BoardContext, morty: Unit, _: Item) -> None:
    ricks = play.ricks()
    weakest = min(ricks, key=lambda rick: rick["hp"])
    flatter(
        play,
        morty,
        play.choose_unit("target", msg("Which Rick is the greatest?"), ricks, weakest["id"]),
    )


def flatter(play: BoardContext, morty: Unit, rick: Unit) -> None:
    result = play.roll(20, msg_in("what a die is rolled for", "Flattery"))
    name, target = morty["name"], rick["name"]
    if result <= 3:
        text = msg("{name} flatters {target}, who is insulted", name=name, target=target)
    elif result <= 10:
        text = msg("{name} flatters {target}, who is unmoved", name=name, target=target)
    else:
        text = msg("{name} flatters {target}, who is delighted", name=name, target=target)
    play.log("flattery", with_notes(text, [labelled(dice_formula(20), str(result))]))
    play.show(badges.WOW, text)
    if result <= 3:
        health.hurt(play, rick, Amount(FLATTERY_HARM), msg_in("cause of damage", "the insult"))
    elif result > 10:
        health.heal(play, rick, Amount(FLATTERY_GAIN), msg_in("cause of healing", "flattery"))


def choose_recruit(play: BoardContext, recruiter: Unit) -> Unit:
    if not units.party_has_room(play):
        raise Impossible(units.PARTY_FULL)
    rule = msg("Only a purposeless Meeseeks can be recruited.")
    near = [unit for unit in play.hostiles() if _touching(play, recruiter, unit)]
    crowd = sorted(near, key=is_purposeless, reverse=True)
    choices = [(unit_option(unit, "" if is_purposeless(unit) else rule), unit) for unit in crowd]
    return play.choose("target", msg("Which one? Bases must touch"), choices)


def _recruit(play: BoardContext, recruiter: Unit, _: Item) -> None:
    meeseeks, errand = choose_recruit(play, recruiter), ""
    uses = {"character": msg("Play it as a character"), "errand": msg("Send it on an errand")}
    # Translators: what is to be done with a Meeseeks that has been recruited.
    if play.choose_label("use", msg("And {name}?", name=meeseeks["name"]), uses) == "errand":
        errand = play.words("errand", msg("What is the errand?"), 40, _ERRANDS)
    enlist(play, recruiter, meeseeks, errand)


def enlist(play: BoardContext, recruiter: Unit, meeseeks: Unit, errand: str) -> None:
    """With no errand, it is played as a character."""
    if errand:
        meeseeks["errand"] = errand
        text = msg(
            "{name} sends {target} off: {errand}",
            name=recruiter["name"],
            target=meeseeks["name"],
            errand=meeseeks["errand"],
        )
    else:
        meeseeks["player"] = recruiter.get("player") or units.new_player(play)
        text = msg("{name} recruits {target}", name=recruiter["name"], target=meeseeks["name"])
    play.state["units"].remove(meeseeks)
    play.state["units"].insert(len(play.party()), meeseeks)
    meeseeks["hostile"] = False
    set_goal(meeseeks, None)
    play.tell("recruit", badges.IN, text, "summon")


def _has_recruit(world: World) -> bool:
    return any(world.widened or is_purposeless(meeseeks) for meeseeks in world.hostiles())


def _hand_over(play: BoardContext, giver: Unit, _: Item) -> None:
    item = inventory.choose_held(play, giver)
    choices = [
        (unit_option(unit, inventory.carrying_rule(play, unit, item)), unit)
        for unit in allies_touching(play, giver)
    ]
    receiver = play.choose("receiver", msg("To whom? Bases must touch"), choices)
    inventory.take_item(giver, item)
    inventory.add_item(receiver, item)
    if item["kind"] == "portal_gun" and "recharged" in giver:
        receiver["recharged"] = giver.pop("recharged")
    if item["id"] in giver.get("fired", ()):
        receiver.setdefault("fired", []).append(item["id"])
    play.tell(
        "item",
        "+",
        msg(
            "{name} hands {item} to {target}",
            name=giver["name"],
            item=item["name"],
            target=receiver["name"],
        ),
    )


HACK = UnitAction(
    "hack",
    msg("Hack a terminal"),
    msg("Who hacks?"),
    _hack,
    ("players_act",),
    needs=lambda world: _any_unused(world, "terminal"),
    rule=_hack_rule,
)
PRESS = UnitAction(
    "press",
    msg("Press a button"),
    msg("Who presses?"),
    _press,
    needs=lambda world: _any_unused(world, "button"),
    rule=_press_rule,
)
INJECT = UnitAction(
    "inject",
    msg("Heal with an item"),
    msg("Who heals?"),
    _inject,
    item="regenerest",
    rule=_medic_rule,
)
FLATTER = UnitAction(
    "flatter",
    msg("Flatter a Rick"),
    msg("Which Morty?"),
    _flatter,
    ("players_act",),
    suits=lambda world, unit: world.kind(unit) == "morty" and world.ricks(),
)
RECRUIT = UnitAction(
    "recruit",
    msg("Recruit a Meeseeks"),
    msg("Who takes charge of it?"),
    _recruit,
    ("players_act",),
    needs=_has_recruit,
    suits=lambda world, unit: not unit["hostile"],
)
HAND_OVER = UnitAction(
    "hand_over",
    msg("Hand over an item"),
    msg("Who gives it?"),
    _hand_over,
    ("players_move",),
    takes_action=False,
    needs=lambda world: len(world.side(hostile=False)) > 1,
    suits=lambda world, unit: unit["items"] and not unit["hostile"],
)
