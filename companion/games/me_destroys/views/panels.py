"""The pieces of screen that both modes use."""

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
from companion.games.me_destroys.model.state import FixtureState
from companion.games.me_destroys.model.wording import capital, listed
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import campaign, hacking
from companion.games.me_destroys.rules.spawning import spawn_chance


def chamber_gauges(world: World) -> Gauges:
    threshold = world.house.spawn_threshold
    # The smallest screen has room for the word three times across.
    left_out = "Chamber " if len(world.state["chambers"]) > 3 else ""
    return Gauges(
        tuple(
            Gauge(
                chamber["name"].removeprefix(left_out),
                min(chamber["meter"], threshold),
                threshold,
                chamber["roll"],
                "fired" if chamber["fired"] else "filling" if chamber["open"] else "closed",
            )
            for chamber in world.state["chambers"]
        )
    )


def status(world: World) -> str:
    return f"Round {world.state['round']}" if world.state["round"] else ""


def lights(world: World) -> Lights:
    threshold = world.house.spawn_threshold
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
    return f"{spawned} Meeseeks spawn" if spawned > 1 else ""


def _has_room_for_headline(world: World) -> bool:
    """It is in the title too, so it is never worth a second page on the smallest screen."""
    shown = world.state["shown"]
    rows = len(shown.get("lines", ())) + len(shown.get("small_dice", ()))
    return rows <= 3 and not world.fixed.tracks_units


def result_panels(world: World) -> list[Panel]:
    shown = world.state["shown"]
    panels: list[Panel] = []
    if shown.get("gauges"):
        panels.append(chamber_gauges(world))
    if "clock" in shown:
        panels.append(ClockFace(*shown["clock"]))
    if "dice" in shown:
        purposes = list(dict.fromkeys(purpose for _, _, purpose in shown["dice"]))
        dice = (Die(value, sides, group=purposes.index(why)) for value, sides, why in shown["dice"])
        panels.append(DiceRow(listed(purposes), tuple(dice)))
    stories = [Card("story", title, text) for title, text in shown.get("stories", ())]
    lines: list[Panel] = []
    if _just_spawned(world) == 0:
        lines.append(Text("No spawn"))
    elif (headline := spawn_headline(world)) and _has_room_for_headline(world):
        lines.append(Text(headline))
    if "lines" in shown:
        lines.append(Callouts(tuple(map(Callout._make, shown["lines"]))))
    if "small_dice" in shown:
        rolled = (f"{die}: {listed(results)}" for die, results in shown["small_dice"].items())
        lines.append(Text("; ".join(rolled), "note"))
    return [*panels, *stories, *lines] if shown.get("briefing") else [*panels, *lines, *stories]


def ending_panels(world: World) -> list[Panel]:
    recap = Text("\n".join(campaign.recap(world)))
    if world.state["phase"] == "won":
        return [Card("trophy", "Victory!", world.index.board["ending"]), recap]
    return [Card("skull", "Defeat"), *result_panels(world), recap]


def layout_panels(world: World) -> list[Panel]:
    layout = world.index.board["layout"]
    lines = [f"Board: {layout['width']} by {layout['depth']} cm"] if layout["width"] else []
    if layout["text"]:
        lines.append(layout["text"])
    if layout["places"]:
        lines.append("In cm from the west and south edges:")
        lines += [f"{capital(p['name'])}: {p['x']}, {p['y']}" for p in layout["places"]]
    return [Text("\n".join(lines))] if lines else []


def forecast(world: World) -> Text:
    chance = spawn_chance(world)
    # Rounding never promises what is not certain.
    percent = round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)
    return Text(f"Spawn next round: {percent}%", "note")


def lapse_warnings(world: World) -> list[Callout]:
    return [
        Callout("!", f"Hack {terminal['name']} ({hacking.progress(terminal)}) or it lapses")
        for terminal in hacking.hacks_at_risk(world)
    ]


def board_status(world: World) -> list[Panel]:
    """Objectives, terminals, buttons and exits."""
    rows = [
        Callout(
            "OK" if goal["done"] else "DO" if goal["required"] else "-",
            capital(goal["name"])
            + ("" if goal["required"] or not goal["pursued"] else " (Meeseeks' goal)"),
        )
        for goal in world.state["objectives"]
    ]
    rows += [_fixture_status(fixture) for fixture in world.state["fixtures"]]
    return [Callouts(tuple(rows))] if rows else []


def _fixture_status(fixture: FixtureState) -> Callout:
    name = capital(fixture["name"])
    if fixture["used"]:
        return Callout("OK", name)
    if fixture["locked"]:
        return Callout("KEY", f"{name}: locked")
    return Callout("-", f"{name}: {hacking.progress(fixture)}" if "level" in fixture else name)
