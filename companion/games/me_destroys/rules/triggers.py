"""What terminals, buttons, exits and objectives set off. Quick mode tells the table instead of
changing units."""

from collections.abc import Sequence

from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.happenings import Happening
from companion.games.me_destroys.model.names import short_name
from companion.games.me_destroys.model.scenario import ALL_CHAMBERS, Effect, Who
from companion.games.me_destroys.model.state import (
    ChamberState,
    DoorState,
    FixtureState,
    ObjectiveState,
    Unit,
)
from companion.games.me_destroys.model.wording import amount_badge
from companion.games.me_destroys.model.world import find, is_standing
from companion.games.me_destroys.rules import conditions, health, spawning, units
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.inventory import give_what_fits, item_stats, stack_name
from companion.games.me_destroys.rules.rolls import roll_amount, show_damage
from companion.text.messages import capitalized, labelled, msg, msg_in, with_notes

_BIG_BLAST = 10  # HP
_RECIPIENTS: dict[Who, str] = {
    # Translators: these five are the subject of sentences such as "{name} gets {item}".
    "actor": msg("Whoever did it"),
    "ricks": msg("Each Rick"),
    "players": msg("Each character"),
    "meeseeks": msg("Each Meeseeks"),
    "everyone": msg("Everyone"),
}


def use(play: BoardContext, fixture: FixtureState, actor: Unit | None = None) -> None:
    fire(play, _mark_used(play, fixture, actor), actor)


def complete(play: BoardContext, objective: ObjectiveState) -> None:
    fire(play, _mark_done(play, objective))


def fire(play: BoardContext, effects: Sequence[Effect], actor: Unit | None = None) -> None:
    """Depth first. Each trigger is marked before its effects run, so even a loop ends."""
    waiting = list(reversed(effects))
    while waiting:
        waiting += reversed(_apply(play, waiting.pop(), actor))


def _mark_used(
    play: BoardContext, fixture: FixtureState, by: Unit | None = None, by_itself: bool = False
) -> Sequence[Effect]:
    fixture["used"] = True
    fixture.pop("hack", None)
    play.state.pop("siege", None)
    if fixture["kind"] == "terminal":
        play.count("hacks")
    text = (
        capitalized(msg("{thing} goes off", thing=fixture["name"]))
        if by_itself
        else _use_of(fixture, by)
    )
    play.tell(fixture["kind"], badges.OK, text, "success")
    return play.index.fixture_effects.get(fixture["id"], ())


def _use_of(fixture: FixtureState, by: Unit | None) -> str:
    """By a figure, or by the table where nobody is tracked."""
    thing, name = fixture["name"], short_name(by) if by else ""
    match fixture["kind"]:
        case "terminal":
            return (
                msg("{name} hacks {thing}", name=name, thing=thing)
                if by
                else msg("You hack {thing}", thing=thing)
            )
        case "button":
            return (
                msg("{name} presses {thing}", name=name, thing=thing)
                if by
                else msg("You press {thing}", thing=thing)
            )
        case "exit":
            return (
                msg("{name} reaches {thing}", name=name, thing=thing)
                if by
                else msg("You reach {thing}", thing=thing)
            )


def _mark_done(play: BoardContext, objective: ObjectiveState) -> Sequence[Effect]:
    objective["done"] = True
    play.tell(
        "objective",
        badges.OK,
        msg("Objective done: {objective}", objective=objective["name"]),
        "success",
    )
    return play.index.objective_effects.get(objective["id"], ())


def _apply(play: BoardContext, effect: Effect, actor: Unit | None) -> Sequence[Effect]:
    """Returns the effects that this one sets off."""
    state, target = play.state, effect["target"]
    match effect["do"]:
        case "open_chamber" | "close_chamber":
            for chamber in state["chambers"]:
                if target in (chamber["id"], ALL_CHAMBERS):
                    spawning.set_open(play, chamber, effect["do"] == "open_chamber")
        case "complete_objective":
            if (objective := find(state["objectives"], target)) and not objective["done"]:
                return _mark_done(play, objective)
        case "activate":
            if (fixture := find(state["fixtures"], target)) and not fixture["used"]:
                return _mark_used(play, fixture, by_itself=True)
        case "unlock":
            lock = find(state["fixtures"], target) or find(state["doors"], target)
            if lock and lock["locked"]:
                set_locked(play, lock, False)
        case "open_door" | "close_door":
            if door := find(state["doors"], target):
                swing(play, door, effect["do"] == "open_door")
        case "show_text":
            play.read_aloud(msg_in("title of a story", "Read aloud"), effect["text"])
        case "spawn":
            if origin := find(state["chambers"], target):
                _spawn(play, origin, effect["amount"])
        case "add_character":
            _add_character(play, target)
        case _ if play.fixed.tracks_units:
            _affect(play, effect, _recipients(play, effect["who"], actor))
        case _:
            _instruct(play, effect)
    return ()


def set_locked(play: BoardContext, fixture: FixtureState | DoorState, locked: bool) -> None:
    fixture["locked"] = locked
    thing = fixture["name"]
    # Translators: a door, terminal, button or exit becomes locked.
    text = msg("{thing} locks", thing=thing) if locked else msg("{thing} unlocks", thing=thing)
    play.tell("lock", badges.KEY, capitalized(text))


def swing(play: BoardContext, door: DoorState, is_open: bool, by: Unit | None = None) -> None:
    if door["open"] == is_open:
        return
    door["open"], thing = is_open, door["name"]
    if by:
        text = msg("{name} opens {thing}", name=short_name(by), thing=thing)
    else:
        text = (
            msg("{thing} slides open", thing=capitalized(thing))
            if is_open
            else msg("{thing} slams shut", thing=capitalized(thing))
        )
    play.tell("door", badges.IN if is_open else badges.OFF, text, "start" if is_open else "stop")


def _spawn(play: BoardContext, origin: ChamberState, count: int) -> None:
    for _ in range(count):
        if rule := spawning.spawn_rule(play):
            play.tell("spawn_held", badges.MAX, msg("No room for more. {rule}", rule=rule))
            return
        spawning.spawn(play, origin)


def _add_character(play: BoardContext, profile: str) -> None:
    character = play.index.characters[profile]
    if character["kind"] == "meeseeks":
        spawning.station(play, profile)
    elif not play.fixed.tracks_units:
        play.tell(
            "join",
            badges.IN,
            msg("{name} joins: {hp} HP", name=character["name"], hp=character["hp"]),
            "success",
        )
    elif profile != "rick" and any(unit["profile"] == profile for unit in play.party()):
        play.log("join", msg("{name} is already with you", name=character["name"]))
    elif units.party_has_room(play):
        units.join(play, profile, units.new_player(play))
    else:
        play.tell(
            "join",
            badges.MAX,
            msg("{name} cannot join. {rule}", name=character["name"], rule=units.PARTY_FULL),
        )


def _recipients(play: BoardContext, who: Who, actor: Unit | None) -> list[Unit]:
    if who == "actor":
        return [actor] if actor else play.ricks()[:1]
    if who == "ricks":
        return play.ricks()
    return play.standing() if who == "everyone" else play.side(hostile=who == "meeseeks")


def _affect(play: BoardContext, effect: Effect, recipients: list[Unit]) -> None:
    living = [unit for unit in recipients if unit["hp"]]
    if effect["do"] == "give_item":
        give_what_fits(play, living, play.item(effect["target"]), effect["amount"])
    elif effect["do"] == "apply_modifier":
        for unit in filter(is_standing, living):
            conditions.afflict(play, unit, play.index.modifiers[effect["target"]])
    elif living:
        harms = effect["do"] == "damage"
        amount = roll_amount(
            play,
            effect["die"],
            effect["amount"],
            msg_in("what a die is rolled for", "Damage")
            if harms
            else msg_in("what a die is rolled for", "Healing"),
        )
        for unit in living:
            (health.hurt if harms else health.heal)(play, unit, amount)


def _instruct(play: BoardContext, effect: Effect) -> None:
    who = _RECIPIENTS[effect["who"]]
    if effect["do"] == "give_item":
        item = play.item(effect["target"])
        text: str = msg("{name} gets {item}", name=who, item=stack_name(item, effect["amount"]))
        play.tell("item", "+", with_notes(text, item_stats(item)))
    elif effect["do"] == "apply_modifier":
        modifier = play.index.modifiers[effect["target"]]
        play.tell("modifier", badges.MOD, labelled(who, conditions.describe(modifier)))
    elif effect["do"] == "damage":
        amount = roll_amount(
            play, effect["die"], effect["amount"], msg_in("what a die is rolled for", "Damage")
        )
        play.log("damage", msg("{name} takes {amount}", name=who, amount=amount.explained()), "hit")
        show_damage(play, who, amount)
        if effect["who"] in ("meeseeks", "everyone") and amount.total >= _BIG_BLAST:
            play.record(Happening("blast"))
    else:
        amount = roll_amount(
            play, effect["die"], effect["amount"], msg_in("what a die is rolled for", "Healing")
        )
        play.log(
            "heal", msg("{name} heals up to {amount}", name=who, amount=amount.explained()), "heal"
        )
        text = amount.beside(msg("{name} heals up to {amount} HP", name=who, amount=amount.total))
        play.show(amount_badge("+", amount.total), text)
