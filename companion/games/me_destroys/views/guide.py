"""How to play. It names no gesture, since phones show it too."""

from companion.engine.view import Panel, Text
from companion.games.me_destroys.model.wording import dice_formula
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import rolls
from companion.text.messages import labelled, lines, msg, sentences

HOW_TO_LOSE = msg("You lose if every Rick is down at once.")


def how_to_play(world: World) -> list[Panel]:
    needs = [labelled(name, str(need)) for _, name, need in rolls.range_bands(world)]
    paragraphs = (
        sentences(
            [msg("Close every chamber, clear the board and do the objectives."), HOW_TO_LOSE]
        ),
        msg(
            "Each round the Meeseeks spawn, move and act. Then every player moves, "
            "and then each takes one action."
        ),
        lines(
            [
                # Translators: a list of ranges follows, each with the roll that hits.
                msg("A shot is a D10, and needs:"),
                *needs,
                msg(
                    "Each cm moved is -1. Cover is +{bonus} from it and -{bonus} into it.",
                    bonus=rolls.COVER,
                ),
            ]
        ),
        msg(
            "A hack needs a roll every round until its meter is full. A Meeseeks that escapes "
            "costs each Rick {damage} HP.",
            damage=dice_formula(rolls.ESCAPE_DIE, rolls.ESCAPE_BONUS),
        ),
        _what_the_box_does(world),
    )
    return [Text(paragraph) for paragraph in paragraphs]


def _what_the_box_does(world: World) -> str:
    if world.ruler.knows_positions:
        return msg(
            "The box runs the Meeseeks and names the square for each miniature. It proposes each "
            "character's move and action: accept it, or change it. Touch a prop for cover."
        )
    if world.fixed.tracks_units:
        return msg(
            "The box tracks everyone. In an act phase, Volley in Tools proposes each shot in turn. "
            "Moves need no entry for Meeseeks."
        )
    return msg(
        "The box rolls each round's spawns. Shots, hacks and scatter are in GM tools. "
        "Keep HP on paper."
    )
