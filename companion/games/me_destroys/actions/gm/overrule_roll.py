"""The GM overrules a die of the last action, which is then done again with the new result."""

from companion.engine.actions import Impossible
from companion.engine.calls import action
from companion.engine.prompts import Option, Prompt
from companion.games.me_destroys.model.state import State
from companion.games.me_destroys.model.wording import dice_formula
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.last_roll import ThrownDie, last_roll
from companion.text.messages import commas, labelled, msg

_MOST_FACES_LISTED = 20
_AGAIN, _NAMED = "again", "named"


@action("overrule_roll")
def overrule_roll(play: BoardContext) -> None:
    if (last := last_roll(play.state)) is None:
        raise Impossible(msg("Something else has happened since that roll. Undo that first."))
    dice = [ThrownDie(*die) for die in last["dice"]]
    # With the action's number in its id, a choice never passes to a later roll.
    choices = [
        (Option(f"{last['pending']['id']}.{at}", _described(die)), at)
        for at, die in enumerate(dice)
    ]
    at = play.choose("die", msg("Overrule which die?"), choices)
    die = dice[at]
    result = _ask_result(play, die)
    if result is None:
        result = play.dice.roll(die.sides)
        told = msg(
            "The GM overrules a roll. {die} is rolled again: {result}",
            die=_described(die),
            result=result,
        )
    else:
        told = msg(
            "The GM overrules a roll. {die} is changed to {result}",
            die=_described(die),
            result=result,
        )
    play.log("overrule", told, "roll")
    dice[at] = die._replace(result=result)
    play.play_again(last, dice)


def _described(die: ThrownDie) -> str:
    name = dice_formula(die.sides)
    return labelled(name if die.purpose == name else commas([die.purpose, name]), str(die.result))


def _ask_result(play: BoardContext, die: ThrownDie) -> int | None:
    """None to roll it again."""
    labels: dict[str, str] = {_AGAIN: msg("Roll it again")}
    if die.sides <= _MOST_FACES_LISTED:
        labels |= {str(face): str(face) for face in range(1, die.sides + 1)}
    else:
        labels[_NAMED] = msg("Name the result...")
    chosen = play.choose_label("result", msg("{die}. What instead?", die=_described(die)), labels)
    if chosen == _NAMED:
        return play.number(
            "face",
            msg("What does the {die} show?", die=dice_formula(die.sides)),
            1,
            die.sides,
            die.result,
        )
    return None if chosen == _AGAIN else int(chosen)


_PROMPT = Prompt(
    "overrule-roll", "confirm", msg("Overrule a roll"), place="menu", action=overrule_roll(),
    hint=msg("The roll"), display="overrule",
)  # fmt: skip


def prompts(state: State) -> tuple[Prompt, ...]:
    return (_PROMPT,) if last_roll(state) else ()
