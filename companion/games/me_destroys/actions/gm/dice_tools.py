"""Rolls that need no roster. They are most of quick mode's tools."""

from companion.engine.prompts import Option
from companion.games.me_destroys.actions.tools import Tool
from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.happenings import Happening
from companion.games.me_destroys.model.names import numbered_name
from companion.games.me_destroys.model.scenario import CHARACTERS
from companion.games.me_destroys.model.state import MOST_RICKS
from companion.games.me_destroys.model.wording import dice_formula
from companion.games.me_destroys.rules import hacking, rolls, triggers
from companion.games.me_destroys.rules.context import BoardContext
from companion.text.messages import capitalized, labelled, msg, msg_in, sentences

_DICE = (4, 6, 8, 10, 12, 20, 100)


def _roll_any(play: BoardContext) -> None:
    labels = {f"d{sides}": dice_formula(sides) for sides in _DICE} | {"other": msg("Another die")}
    die = play.choose_label("die", msg("Which die?"), labels, "d6")
    sides = (
        play.number("sides", msg("How many sides?"), 2, 100, 30) if die == "other" else int(die[1:])
    )
    result = play.roll(sides, dice_formula(sides))
    play.tell(
        "roll",
        str(result),
        msg("The {die} rolls {result}", die=dice_formula(sides), result=result),
        "roll",
    )


def _toggle_own_dice(play: BoardContext) -> None:
    own = play.state["own_dice"] = not play.state["own_dice"]
    text = msg("The next roll is with your own dice") if own else msg("The next roll is by the box")
    play.tell("gm", badges.GM, text)


def _escape(play: BoardContext) -> None:
    victims: list[str] = [msg("Each Rick")]
    if play.house.escape_roll_each:
        count = play.number("ricks", msg("How many Ricks are on the board?"), 1, MOST_RICKS, 2)
        victims = [
            numbered_name(CHARACTERS["rick"]["name"], number) for number in range(1, count + 1)
        ]
    play.count("escaped")
    play.record(Happening("escape"))
    for victim in victims:
        damage = rolls.roll_amount(
            play,
            rolls.ESCAPE_DIE,
            rolls.ESCAPE_BONUS,
            msg_in("what a die is rolled for", "Escape"),
            victim,
        )
        harm = msg("{name} takes {amount}", name=victim, amount=damage.explained())
        play.log("escape", sentences([msg("A Meeseeks escapes."), harm]), "blast")
        rolls.show_damage(play, victim, damage)


def _grenade(play: BoardContext) -> None:
    grenade = play.item("grenade")
    rolls.scatter_grenade(play, msg("A grenade"))
    damage = dice_formula(grenade["die"], grenade["bonus"])
    play.show(
        badges.HP, msg("{damage} to everyone within {cm} cm", damage=damage, cm=grenade["radius"])
    )


def _portal(play: BoardContext) -> None:
    rolls.scatter_portal(play, msg("A portal"))


def _hack(play: BoardContext) -> None:
    terminal = hacking.choose_terminal(play)
    dice = {key: play.index.characters[key]["hack"] for key in ("rick", "morty")}
    labels = {
        key: labelled(CHARACTERS[key]["name"], dice_formula(die))
        for key, die in dice.items()
        if die
    }
    hacker = terminal["hack"]["by"] if "hack" in terminal else ""
    hacker = hacker or play.choose_label("hacker", msg("Who hacks?"), labels)
    if hacking.roll_hack(play, terminal, hacker, CHARACTERS[hacker]["name"], dice[hacker]):
        triggers.use(play, terminal)


def _button_or_exit(play: BoardContext) -> None:
    """An exit has a row for each side, as only the players' side sets off its triggers."""
    choices = []
    for fixture in play.fixtures("button", "exit"):
        option = Option(fixture["id"], capitalized(fixture["name"]), hacking.fixture_rule(fixture))
        if fixture["kind"] == "exit":
            escapes = Option(
                f"{option.id} escape",
                # Translators: the label is an exit, and this is who reaches it.
                msg("{label}: a Meeseeks", label=option.label),
                option.disabled,
            )
            choices.append(
                (
                    option._replace(label=msg("{label}: a player", label=option.label)),
                    (fixture, False),
                )
            )
            choices.append((escapes, (fixture, True)))
        else:
            choices.append((option, (fixture, False)))
    fixture, escaped = play.choose("fixture", msg("Which one, and who?"), choices)
    if escaped:
        _escape(play)
    elif fixture["used"] and fixture["kind"] == "exit":
        play.tell(
            "exit", badges.OUT, msg("Another character leaves by {thing}", thing=fixture["name"])
        )
    else:
        triggers.use(play, fixture)


ANY_DIE = Tool("die", msg("Roll a die"), _roll_any)
OWN_DICE = Tool(
    "own_dice", msg("Use real dice once"), _toggle_own_dice, lambda world: not world.house.real_dice
)
ESCAPE = Tool("escape", msg("Escape damage"), _escape)
GRENADE = Tool("grenade", msg("Grenade scatter"), _grenade)
PORTAL = Tool("portal", msg("Portal scatter"), _portal)
HACK = Tool("hack", msg("Hack a terminal"), _hack, lambda world: world.fixtures("terminal"))
BUTTON_OR_EXIT = Tool(
    "press",
    msg("Button or exit"),
    _button_or_exit,
    lambda world: world.fixed.has_scenario and world.fixtures("button", "exit"),
)
