"""The pieces of screen that every mode uses."""

from typing import NamedTuple

from companion.engine.view import (
    Callout,
    Callouts,
    Card,
    ClockFace,
    DiceRow,
    Die,
    Gauge,
    Gauges,
    Lights,
    Panel,
    Text,
)
from companion.games.me_destroys.model.names import short_chamber_name
from companion.games.me_destroys.model.state import DoorState, FixtureState
from companion.games.me_destroys.model.wording import short_name
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import campaign, hacking, recap
from companion.games.me_destroys.rules.context import small_die_name
from companion.games.me_destroys.rules.spawning import open_chambers, spawn_chance
from companion.games.me_destroys.views import stars
from companion.games.me_destroys.views.happened import Happened
from companion.games.me_destroys.views.laying_out import list_of_pieces, number_line
from companion.games.me_destroys.views.map import world_map
from companion.games.me_destroys.views.moments import moment_panels, verdict
from companion.games.me_destroys.views.talk import remark_on
from companion.text.messages import (
    capitalized,
    commas,
    joined,
    labelled,
    lines,
    msg,
    msg_in,
    plural,
)

_MOST_LINES_WITH_DICE = 3


def chamber_gauges(world: World) -> Gauges:
    threshold = world.spawn_threshold
    # The smallest screen fits three full chamber names across, and no more.
    is_crowded = len(world.state["chambers"]) > 3
    return Gauges(
        tuple(
            Gauge(
                short_chamber_name(chamber["name"]) if is_crowded else chamber["name"],
                min(chamber["meter"], threshold),
                threshold,
                chamber["roll"],
                "fired" if chamber["fired"] else "filling" if chamber["open"] else "closed",
            )
            for chamber in world.state["chambers"]
        )
    )


def status(world: World) -> str:
    return msg("Round {round}", round=world.state["round"]) if world.state["round"] else ""


def lights(world: World) -> Lights:
    threshold = world.spawn_threshold
    chambers = world.state["chambers"]
    return Lights(
        "meters", tuple(min(1.0, c["meter"] / threshold) if c["open"] else None for c in chambers)
    )


def _just_spawned(world: World) -> int | None:
    """How many chambers fired, while the roll of the meters is the result on screen."""
    shown = world.state["shown"]
    if not (shown.get("gauges") and shown.get("briefing")):
        return None
    return sum(chamber["fired"] for chamber in world.state["chambers"])


def spawn_headline(world: World) -> str:
    """For several spawns at once, whose lines are too brief to say what they are."""
    spawned = _just_spawned(world) or 0
    return (
        plural(spawned, "{count} Meeseeks spawns", "{count} Meeseeks spawn") if spawned > 1 else ""
    )


def dice_rows(world: World) -> list[DiceRow]:
    rolled = world.state["shown"].get("dice", ())
    purposes = list(dict.fromkeys(purpose for _, _, purpose in rolled))
    dice = (Die(value, sides, group=purposes.index(why)) for value, sides, why in rolled)
    return [DiceRow(commas(purposes), tuple(dice))] if rolled else []


def _talk(happened: Happened) -> list[Panel]:
    if (remark := remark_on(happened, happened.world.hostiles())) is None:
        return []
    said = labelled(short_name(remark.speaker), remark.line) if remark.speaker else remark.line
    return [Text(said, "speech")]


def result_panels(world: World, with_dice: bool = True) -> list[Panel]:
    """Its moment and its sentences, with the dice beneath."""
    shown, happened = world.state["shown"], Happened(world)
    panels = moment_panels(happened)
    if shown.get("gauges") and not panels:
        panels.append(chamber_gauges(world))
    if "clock" in shown:
        panels.append(ClockFace(*shown["clock"]))
    stories = [Card("story", title, text) for title, text in shown.get("stories", ())]
    told: list[Panel] = []
    if _just_spawned(world) == 0:
        told.append(Text(msg("No spawn")))
    if "lines" in shown:
        told.append(Callouts(tuple(Callout(*line) for line in shown["lines"])))
    # Beside a long result the dice would take a page of their own, and its words give them.
    if with_dice and len(panels) + len(shown.get("lines", ())) <= _MOST_LINES_WITH_DICE:
        told += dice_rows(world)
    if "working" in shown:
        told.append(Text(shown["working"], "note"))
    if "small_dice" in shown:
        rolled = (
            labelled(small_die_name(key), commas(map(str, results)))
            for key, results in shown["small_dice"].items()
        )
        told.append(Text(joined("; ", rolled), "note"))
    if shown.get("briefing"):
        return [*panels, *stories, *told]
    return [*panels, *told, *_talk(happened), *stories]


def recap_panels(world: World) -> list[Panel]:
    sections = [Text(lines(section)) for section in recap.sections(world)]
    return [*sections, *number_line(world.index.board)]


def ending_panels(world: World) -> list[Panel]:
    return [*_ending(world), verdict(Happened(world))]


def _ending(world: World) -> list[Panel]:
    if world.state["phase"] == "won":
        ending = world.index.board["ending"]
        stories = world.state["shown"].get("stories", ())
        on_the_way = [Card("story", title, text) for title, text in stories if text != ending]
        return [
            *on_the_way,
            Card("trophy", msg("Victory!"), ending),
            *stars.earned(world),
            *recap_panels(world),
        ]
    return [Card("skull", msg("Defeat")), *result_panels(world), *recap_panels(world)]


def layout_panels(world: World) -> list[Panel]:
    board = world.index.board
    drawn, text = world_map(world), board["layout"]["text"]
    return [*list_of_pieces(board), *([drawn] if drawn else []), *([Text(text)] if text else [])]


def has_layout(world: World) -> bool:
    layout = world.index.board["layout"]
    return bool(layout["width"] or layout["text"] or not world.fixed.has_scenario)


def set_up_panels(world: World) -> list[Panel]:
    """The open board's map is only a suggestion, so it waits in the Layout page."""
    return layout_panels(world) if world.fixed.has_scenario else []


def forecast(world: World) -> Text:
    chance = spawn_chance(world)
    # Only a certainty is shown as 100%.
    percent = round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)
    return Text(msg("Spawn next round: {percent}%", percent=percent), "note")


def lapse_warnings(world: World) -> list[Callout]:
    return [
        Callout(
            "!",
            msg(
                "Hack {terminal} ({progress}) or it lapses",
                terminal=terminal["name"],
                progress=hacking.progress(terminal),
            ),
        )
        for terminal in hacking.hacks_at_risk(world)
    ]


class Requirement(NamedTuple):
    name: str
    done: bool
    required: bool = True


def goals(world: World) -> list[Requirement]:
    """What victory needs, and the extras, each with its progress."""
    own = [it for it in world.state["objectives"] if it["required"] or not it["pursued"]]
    found = [Requirement(capitalized(it["name"]), it["done"], it["required"]) for it in own]
    still_open, enemies = len(open_chambers(world)), len(world.hostiles())
    closing = (
        plural(
            still_open, "Close every chamber ({count} open)", "Close every chamber ({count} open)"
        )
        if still_open
        else msg("Close every chamber")
    )
    clearing = (
        plural(enemies, "Clear the board ({count} left)", "Clear the board ({count} left)")
        if enemies
        else msg("Clear the board")
    )
    found.append(Requirement(closing, not still_open))
    found.append(Requirement(clearing, world.fixed.tracks_units and campaign.is_clear(world)))
    if campaign.requires_exit(world):
        found.append(Requirement(msg("Get the Ricks out by an exit"), campaign.can_be_won(world)))
    return found


def players_objectives(world: World) -> list[Panel]:
    """Those still to do come first."""
    return [Text(lines(map(_progress, sorted(goals(world), key=lambda goal: goal.done))))]


def _progress(goal: Requirement) -> str:
    if goal.done:
        return msg("Done: {goal}", goal=goal.name)
    if goal.required:
        return msg("To do: {goal}", goal=goal.name)
    return msg("Optional: {goal}", goal=goal.name)


def board_status(world: World) -> list[Panel]:
    """The players' objectives, then the Meeseeks', then terminals, buttons and exits."""
    pursued = [it for it in world.state["objectives"] if it["pursued"] and not it["done"]]
    reached = [it for it in world.state["objectives"] if it["pursued"] and it["done"]]
    sections = (
        pursued
        and msg("The Meeseeks head for: {goals}", goals=commas(it["name"] for it in pursued)),
        reached and msg("They are done with: {goals}", goals=commas(it["name"] for it in reached)),
        lines(labelled(capitalized(it["name"]), _condition(it)) for it in world.state["fixtures"]),
        lines(
            labelled(capitalized(it["name"]), _door_condition(it)) for it in world.state["doors"]
        ),
    )
    return [*players_objectives(world), *(Text(text) for text in sections if text)]


def _door_condition(door: DoorState) -> str:
    if door["open"]:
        return msg_in("a door is", "open")
    return msg_in("a door is", "locked") if door["locked"] else msg_in("a door is", "shut")


def _condition(fixture: FixtureState) -> str:
    if fixture["used"]:
        return {
            "terminal": msg_in("a terminal is", "hacked"),
            "button": msg_in("a button is", "pressed"),
            "exit": msg_in("an exit is", "reached"),
        }[fixture["kind"]]
    if fixture["locked"]:
        return msg_in("a terminal, button or exit is", "locked")
    if fixture["kind"] == "terminal":
        return msg("hack at {progress}", progress=hacking.progress(fixture))
    if fixture["kind"] == "exit":
        return msg_in("an exit is", "open")
    return msg_in("a button is", "not pressed")
