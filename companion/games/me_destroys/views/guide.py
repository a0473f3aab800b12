"""How to play. It names no gesture, since phones show it too."""

from companion.engine.view import Panel, Text
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import rolls


def how_to_play(world: World) -> list[Panel]:
    needs = "\n".join(f"{name}: {need}" for _, name, need in rolls.range_bands(world))
    the_box = (
        "The box tracks everyone. In an act phase, Volley in Tools proposes each shot in turn. "
        "Moves need no entry for Meeseeks."
        if world.fixed.tracks_units
        else "The box rolls each round's spawns. Shots, hacks and scatter are in GM tools. "
        "Keep HP on paper."
    )
    if world.ruler.knows_positions:
        the_box = (
            "The box runs the Meeseeks and names the square for each miniature. It proposes each "
            "character's move and action: accept it, or change it. Touch a prop for cover."
        )
    paragraphs = (
        "Close every chamber, clear the board and do the objectives. "
        "You lose if every Rick is down at once.",
        "Each round the Meeseeks spawn, move and act. Then every player moves, "
        "and then each takes one action.",
        f"A shot is a D10, and needs:\n{needs}\nEach cm moved is -1. "
        f"Cover is +{rolls.COVER} from it and -{rolls.COVER} into it.",
        "A hack needs a roll every round until its meter is full. A Meeseeks that escapes "
        f"costs each Rick D{rolls.ESCAPE_DIE}+{rolls.ESCAPE_BONUS} HP.",
        the_box,
    )
    return [Text(paragraph) for paragraph in paragraphs]
