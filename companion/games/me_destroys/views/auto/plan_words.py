"""Plans in words. Each says what it buys."""

from math import inf

from companion.games.me_destroys.actions.auto import moves
from companion.games.me_destroys.actions.auto.plan import ATTACKS, ActPlan, Move
from companion.games.me_destroys.model.positions import ground, where
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import dice_formula, hp_label, short_name
from companion.games.me_destroys.model.world import World, find
from companion.games.me_destroys.rules import hacking
from companion.text.messages import capitalized, msg, msg_in, plural, with_notes

VERBS = {
    "wait": msg_in("action", "Wait"),
    "shoot": msg_in("action", "Shoot"),
    "melee": msg_in("action", "Hit"),
    "throw": msg_in("action", "Throw"),
    "hack": msg_in("action", "Hack"),
    "press": msg_in("action", "Press"),
    "heal": msg_in("action", "Heal"),
    "flatter": msg_in("action", "Flatter"),
    "recruit": msg_in("action", "Recruit"),
    "send": msg_in("action", "Send"),
    "portal": msg_in("action", "Fire"),
    "aim": msg_in("action", "Aim"),
}
_WITH_HP = ("shoot", "melee", "heal", "flatter")
_WAIT = msg_in("why move there", "wait")


def _name(world: World, key: str) -> str:
    if figure := find(world.state["units"], key):
        return short_name(figure)
    fixture = find(world.state["fixtures"], key)
    return fixture["name"] if fixture else ""


def _target_name(world: World, act: ActPlan) -> str:
    fixture = find(world.state["fixtures"], act.target)
    is_place = fixture and act.kind in ("hack", "press", "portal")
    return fixture["name"] if fixture and is_place else _name(world, act.target)


def act_label(world: World, unit: Unit, act: ActPlan) -> str:
    label, figure = _act_words(world, unit, act), find(world.state["units"], act.target)
    if figure and act.kind in _WITH_HP and figure["hp"] != world.stats(figure)["hp"]:
        return with_notes(label, [hp_label(figure["hp"])])
    return label


def _act_words(world: World, unit: Unit, act: ActPlan) -> str:
    name, item = _target_name(world, act), world.item(act.item)
    match act.kind:
        case "shoot" if sum(world.item(key)["kind"] == "weapon" for key in unit["items"]) > 1:
            return msg(
                "Shoot {target} with {weapon}: {percent}%",
                target=name,
                weapon=item["name"],
                percent=act.percent,
            )
        case "shoot":
            return msg("Shoot {target}: {percent}%", target=name, percent=act.percent)
        case "melee":
            # A bare "D6" would read as the square of that name.
            damage = msg("{dice} damage", dice=dice_formula(world.stats(unit)["melee"]))
            return msg("Hit {target}: {die}", target=name, die=damage)
        case "throw" if act.risks_a_friend:
            return msg(
                "{grenade} at {target}: catches {enemies}, and a friend",
                grenade=item["name"],
                target=name,
                enemies=act.caught,
            )
        case "throw":
            # Translators: {enemies} is how many are in the blast.
            return msg(
                "{grenade} at {target}: catches {enemies}",
                grenade=item["name"],
                target=name,
                enemies=act.caught,
            )
        case "hack" if terminal := find(world.state["fixtures"], act.target):
            return msg(
                "Hack {terminal}: {progress}", terminal=name, progress=hacking.progress(terminal)
            )
        case "press":
            return msg("Press {button}", button=name)
        case "heal":
            return msg("Heal {name}: +{hp}", name=name, hp=dice_formula(item["die"], item["bonus"]))
        case "flatter":
            return msg("Flatter {name}", name=name)
        case "recruit":
            return msg("Recruit {name} to fight", name=name)
        case "send":
            return msg("Recruit {name} for...", name=name)
        case "portal":
            return msg("Portal to {place}", place=name)
        case "aim":
            return msg("Aim: {item}...", item=item["name"])
    return msg("Do nothing")


def _what_it_buys(world: World, act: ActPlan | None) -> str:
    if act is None:
        return msg_in("why move there", "nothing in sight") if world.hostiles() else _WAIT
    name = _target_name(world, act)
    match act.kind:
        case "shoot":
            return msg_in(
                "why move there", "shoot {name}, {percent}%", name=name, percent=act.percent
            )
        case "melee":
            return msg_in("why move there", "hit {name}", name=name)
        case "throw":
            return msg_in("why move there", "blast {name}", name=name)
        case "hack":
            return msg_in("why move there", "hack {name}", name=name)
        case "press":
            return msg_in("why move there", "press {name}", name=name)
        case "heal":
            return msg_in("why move there", "heal {name}", name=name)
        case "flatter":
            return msg_in("why move there", "flatter {name}", name=name)
        case "recruit":
            return msg_in("why move there", "recruit {name}", name=name)
        case "portal":
            return msg_in("why move there", "portal to {name}", name=name)
    return _WAIT


def _goal_name(world: World, move: Move) -> str:
    if fixture := moves.fixture_at(world, move.to):
        return fixture["name"]
    if figure := moves.figure_at(world, move.to):
        return short_name(figure)
    return ground(world).square((move.to[0], move.to[1])) if isinstance(move.to, list) else ""


def move_verb(unit: Unit, move: Move) -> str:
    if move.kind == "leave":
        return msg_in("action", "Leave")
    return msg_in("action", "Stay") if move.leg.end == where(unit) else msg_in("action", "Move")


def proposed_label(world: World, unit: Unit, move: Move) -> str:
    """The square, for the miniature, and then why."""
    goal, square = _goal_name(world, move), ground(world).square(move.leg.end)
    if move.kind == "leave":
        return msg("Leave: {exit}", exit=goal)
    why = _what_it_buys(world, move.act)
    fixture = moves.fixture_at(world, move.to)
    if move.leg.end == where(unit):
        is_waiting = fixture and move.act is None
        if is_waiting and move.is_held_up:
            why = msg_in("why move there", "the way is blocked")
        return msg("Stay: {why}", why=why)
    if move.kind == "travel" and moves.figure_at(world, move.to):
        why = why if move.act else msg_in("why move there", "close in on {name}", name=goal)
    elif move.kind == "travel" and move.rounds == inf:
        why = msg_in("why move there", "close in on {name}", name=goal)
    elif move.kind == "travel" and move.rounds == 2:
        why = msg_in("why move there", "reach {place} next round", place=goal)
    elif move.kind == "travel" and move.rounds > 1:
        why = plural(
            int(move.rounds),
            "reach {place} in {count} round",
            "reach {place} in {count} rounds",
            place=goal,
        )
    elif fixture and fixture["locked"]:
        why = msg_in("why move there", "be ready at {place}", place=goal)
    elif move.kind == "escort":
        why = msg_in("why move there", "back up {name}", name=_name(world, move.about))
    elif move.kind == "watch" and (chamber := find(world.state["chambers"], move.about)):
        why = msg_in("why move there", "get {chamber} in sight", chamber=chamber["name"])
    elif move.kind == "retreat":
        why = msg_in("why move there", "out of the fire")
    if move.leg.portal:
        return msg("By portal to {square}: {why}", square=square, why=why)
    if move.leg.swap:
        return msg(
            "Swap with {name} at {square}: {why}",
            name=_name(world, move.leg.swap),
            square=square,
            why=why,
        )
    if move.kind == "cover":
        return msg("Cover at {square}: {why}", square=square, why=why)
    # Translators: a proposed move, such as "To F9: shoot #4, 60%".
    return msg("To {square}: {why}", square=square, why=why)


def move_label(world: World, unit: Unit, move: Move) -> str:
    """In a list, where the goal tells one plan from another better than the square."""
    goal, fixture = _goal_name(world, move), moves.fixture_at(world, move.to)
    if move.kind == "retreat":
        return msg(
            "Fall back to {square}: {why}",
            square=ground(world).square(move.leg.end),
            why=_what_it_buys(world, move.act),
        )
    if move.kind != "travel":
        return proposed_label(world, unit, move)
    if move.rounds == inf:
        return msg("{place}: no way there", place=capitalized(goal))
    rounds = plural(int(move.rounds), "{count} round", "{count} rounds")
    if fixture is None:
        is_an_attack = move.act and move.act.kind in ATTACKS
        why = _what_it_buys(world, move.act) if is_an_attack else rounds
        # Translators: move toward a figure. {why} is an attack, or how many rounds it takes.
        return msg("Close on {name}: {why}", name=goal, why=why)
    if fixture["locked"]:
        return msg("Go to {place}: locked, {rounds}", place=goal, rounds=rounds)
    if move.rounds == 1:
        return msg("Run for {place}: this round", place=goal)
    return msg("Run for {place}: {rounds}", place=goal, rounds=rounds)
