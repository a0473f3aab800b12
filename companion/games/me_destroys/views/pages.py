"""What can be looked up without changing anything."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.engine.calls import CLOSE_PAGE, PageCall
from companion.engine.pages import Page
from companion.engine.prompts import ANYONE, Option, Prompt
from companion.engine.view import Card, Panel, Text, View
from companion.games.me_destroys.model.wording import hp_label, stat_line
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import clues
from companion.games.me_destroys.rules.inventory import item_stats, stack_name
from companion.games.me_destroys.scenarios.shipped import paragraphs
from companion.games.me_destroys.views import laying_out, panels, stars
from companion.games.me_destroys.views.guide import how_to_play
from companion.text.messages import commas, labelled, lines, msg, msg_in

LOOK_UP = Option("look", msg("Look up..."), action=PageCall("look"))


class Topic(NamedTuple):
    id: str
    title: str
    panels: Callable[[World], list[Panel]]  # it is listed only if there are some
    secret: bool = False
    exists: Callable[[World], object] | None = None  # says so without building them


def _story(world: World) -> list[Panel]:
    board = world.index.board
    return [Card("story", board["title"], board["read_aloud"])] if board["read_aloud"] else []


def notes(world: World) -> list[Panel]:
    """A panel for each paragraph, so that no page ends in the middle of one."""
    return [Text(paragraph) for paragraph in paragraphs(world.index.board["notes"])]


def _figures(world: World) -> list[Panel]:
    """A scenario's own come first: the table knows the usual ones."""
    pages: list[Panel] = []
    for stats in reversed(world.index.characters.values()):
        stacks = Counter(stats["items"]).items()
        loadout = [stack_name(world.item(key), count) for key, count in stacks]
        line = commas([stat_line(stats, stats["move"]), *loadout])
        pages.append(Text(lines([labelled(stats["name"], hp_label(stats["hp"])), line])))
    return pages


def _items(world: World) -> list[Panel]:
    return [
        Text(labelled(item["name"], commas(stats)))
        for item in reversed(world.index.items.values())
        if (stats := item_stats(item))
    ]


def _clues(world: World) -> list[Panel]:
    return [Card("story", title, text) for title, text in clues.so_far(world)]


RECAP = Topic("recap", msg("Recap"), panels.recap_panels)
_NOTES = Topic("notes", msg("Secret GM notes"), notes, secret=True)
_LAYOUT = Topic("layout", msg("Board layout"), panels.layout_panels, exists=panels.has_layout)
_CLUES = Topic("clues", msg("Clues so far"), _clues)
_GUIDE = Topic("how_to_play", msg("How to play"), how_to_play)
_GOALS = Topic("goals", msg("Goals"), lambda w: [*panels.players_objectives(w), *stars.on_offer(w)])
GOALS_OPTION = Option(_GOALS.id, _GOALS.title, action=PageCall(_GOALS.id))
BOARD_TOPICS = (
    Topic("chambers", msg("Chambers"), lambda w: [panels.chamber_gauges(w), panels.forecast(w)]),
    Topic("objectives", msg("Objectives"), panels.board_status),
    _NOTES,
    _LAYOUT,
    _CLUES,
    Topic("story", msg("Story"), _story),
    Topic("figure_stats", msg("Figure stats"), _figures),
    Topic("item_stats", msg("Item stats"), _items),
    RECAP,
    _GUIDE,
)


def _options(world: World, topics: Sequence[Topic]) -> list[Option]:
    there = (topic for topic in topics if (topic.exists or topic.panels)(world))
    return [Option(topic.id, topic.title, action=PageCall(topic.id)) for topic in there]


def at_set_up(world: World) -> list[Option]:
    """They head the tools until the first round."""
    topics = (_LAYOUT, _GUIDE) if world.ruler.knows_positions else (_NOTES, _LAYOUT, _GUIDE)
    is_due = world.state["phase"] == "ready"
    return [*laying_out.options(world), *_options(world, topics)] if is_due else []


def in_view(world: World) -> tuple[Panel, ...]:
    """What stays on every phone and the TV: the objectives, and the latest clue."""
    return (*panels.players_objectives(world), *_clues(world)[:1])


def for_anyone(world: World, *first: Topic) -> Prompt:
    """Pages that hold no secret, to open on one's own phone."""
    topics = (*first, _CLUES, _GOALS, _LAYOUT, _GUIDE)
    options = (*laying_out.options(world), *_options(world, topics))
    return Prompt(
        "read", "one", msg_in("pages to look up", "Read"), options, place="phone", seat=ANYONE
    )


def topic_page(topic: Topic) -> Page[World, []]:
    def view(world: World) -> View:
        close = Prompt("close", "confirm", msg("Close"), guard=True, action=CLOSE_PAGE)
        shown = tuple(topic.panels(world))
        return View(topic.title, shown, (close,), panels.status(world), secret=topic.secret)

    return Page(topic.id, view)


def look_up(topics: Sequence[Topic]) -> tuple[Page[World, ...], ...]:
    """The page that lists these topics, then theirs and the players' own."""

    def listing(world: World) -> View:
        options = tuple(_options(world, topics))
        choose = Prompt(LOOK_UP.id, "one", msg("Look up"), options, default=options[0].id)
        back = Prompt("back", "confirm", msg("Back"), place="back", action=CLOSE_PAGE)
        return View(world.index.board["title"], (), (choose, back), panels.status(world))

    return Page(LOOK_UP.id, listing), laying_out.piece_page, *map(topic_page, (*topics, _GOALS))
