"""What has been read aloud, kept so that anyone can read it again."""

from companion.games.me_destroys.model.state import Clue
from companion.games.me_destroys.model.world import World

_MOST_FROM_THE_GM = 20


def remember(world: World, text: str) -> None:
    """A scenario's passage is kept by its place, as the state is saved with every press."""
    passages = world.index.passages
    clue: Clue = (world.state["board"], passages.index(text)) if text in passages else text
    clues = [*(it for it in _told(world) if _text(world, it) != text), clue]
    forgotten = [it for it in clues if isinstance(it, str)][:-_MOST_FROM_THE_GM]
    world.state["clues"] = [it for it in clues if it not in forgotten]


def so_far(world: World) -> list[tuple[str, str]]:
    """The title and text of each, the latest first."""
    return [
        ("From the GM" if isinstance(clue, str) else _title(world, clue[0]), _text(world, clue))
        for clue in reversed(_told(world))
    ]


def _title(world: World, board: int) -> str:
    return world.fixed.boards[board].board["title"]


def _text(world: World, clue: Clue) -> str:
    return clue if isinstance(clue, str) else world.fixed.boards[clue[0]].passages[clue[1]]


def _told(world: World) -> list[Clue]:
    state, index = world.state, world.index
    if "clues" in state:
        return state["clues"]
    # A game saved with no such list still shows which triggers have fired.
    fired = [
        index.board["on_start"],
        *(index.fixture_effects.get(it["id"], []) for it in state["fixtures"] if it["used"]),
        *(index.objective_effects.get(it["id"], []) for it in state["objectives"] if it["done"]),
    ]
    texts = [it["text"] for effects in fired for it in effects if it["do"] == "show_text"]
    told = filter(None, dict.fromkeys([index.board["read_aloud"], *texts]))
    return [(state["board"], index.passages.index(text)) for text in told]
