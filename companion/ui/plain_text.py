"""A worded view as lines of text. What is added to it here is still to be worded."""

from companion.engine import view as panels
from companion.engine.prompts import Prompt
from companion.engine.view import Die, Gauge, Panel, Row, View
from companion.table.frame import Controls
from companion.text.messages import commas, joined, labelled, msg, with_notes
from companion.ui.map_words import map_lines
from companion.ui.panel_words import clock_words, gauge_level, gauge_roll, row_state


def printable(line: str) -> str:
    """Cards and names are text, never commands to the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)


def view_lines(view: View) -> list[str]:
    heading = joined(" ", ("==", with_notes(view.title, [view.status]), "=="))
    return [heading, *(line for panel in view.panels for line in _panel_lines(panel) if line)]


def controls_lines(controls: Controls, prompt: Prompt) -> list[str]:
    lines = [controls.question] if controls.question else []
    if controls.entry:
        lines.append(msg("So far: {entry}", entry=controls.entry))
    if prompt.kind == "number":
        # Numbered rows would be taken for the answers, so only the cursor's is shown.
        at = f"> {controls.rows[controls.cursor].label}"
        lines += [at, msg("Type a number from {low} to {high}.", low=prompt.min, high=prompt.max)]
    for number, row in enumerate(() if prompt.kind == "number" else controls.rows):
        cursor = ">" if number == controls.cursor else " "
        tick = "" if row.ticked is None else "[x] " if row.ticked else "[ ] "
        why_not = f" ({row.disabled})" if row.disabled else ""
        lines.append(f"{cursor} {number + 1}. {tick}{row.label}{why_not}")
    if prompt.kind == "text":
        lines.append(msg("Type your answer, or a row's number."))
    hold = msg("Hold (h): {action}", action=controls.hold) if controls.hold else ""
    return [*lines, joined("   ", (msg("Tap (Enter): {action}", action=controls.tap), hold))]


def _panel_lines(panel: Panel) -> list[str]:
    match panel:
        case panels.Card(_, title, text, badge):
            return [f"{title} [{badge}]" if badge else title, *text.split("\n")]
        case panels.Moment(title, text):
            return [] if panel.replay_only else [title, *text.split("\n")]
        case panels.Text(text):
            return text.split("\n")
        case panels.Callouts(items):
            return [line for item in items for line in f"{item.badge} {item.text}".split("\n")]
        case panels.Gauges(gauges):
            return [_gauge(gauge) for gauge in gauges]
        case panels.DiceRow(label, dice):
            return " ".join([label, *map(_die, dice)]).strip().split("\n")
        case panels.ClockFace(hour, distance):
            caption, here, facing = clock_words(panel)
            away = msg("{distance} cm toward {hour} o'clock", distance=distance, hour=hour)
            return [caption, commas((away if distance else here, facing))]
        case panels.Roster(title, rows):
            return [title, *map(_row, rows)]
        case panels.Hourglass(seconds, ended):
            return [msg("Time's up!") if ended else msg("Timer: {seconds} s", seconds=seconds)]
        case panels.QrCode(text):
            return [text]
        case panels.BoardMap():
            return map_lines(panel)
        case panels.Pattern():
            return []


def _gauge(gauge: Gauge) -> str:
    filled = gauge.max if gauge.state == "fired" else min(gauge.value, gauge.max)
    bar = "" if gauge.state == "closed" else f"[{'#' * filled:.<{gauge.max}}]"
    level = commas((joined(" ", (bar, gauge_level(gauge))), gauge_roll(gauge)))
    return labelled(gauge.label, level)


def _die(die: Die) -> str:
    face = "?" if die.value is None else str(die.value)
    sides = "" if die.sides == 6 else f"D{die.sides}:"
    return sides + {"wanted": "({})", "marked": "[{}]*"}.get(die.state, "[{}]").format(face)


def _row(row: Row) -> str:
    health = labelled(row.name, msg("{hp} HP", hp=f"{row.hp}/{row.max_hp}"))
    return joined(" ", (" ", commas((health, row.score, row.detail, row_state(row)))))
