"""Auto mode: one step can roll dozens of dice, and the screen has a map to show as well."""

from collections.abc import Sequence

from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import short_name
from companion.games.me_destroys.rules.context import BoardContext

_MOST_LINES = 2
_MOST_ROLLS_KEPT = 80
# The kinds of event that the map or a change of HP tells well enough.
_TOLD_OTHERWISE = frozenset(
    {
        "board", "round", "phase", "meters", "spawn", "mob", "enemy", "place", "move", "redirect",
        "roll", "shot", "melee", "grenade", "portal", "damage", "heal", "death", "press",
        "story", "morty", "body", "modifier", "pass", "victory", "defeat",
    }
)  # fmt: skip


def condense(play: BoardContext, hp_before: Sequence[tuple[Unit, int]]) -> None:
    """Keep every roll for its own page. On the screen, give only what a long result came to."""
    shown = play.shown
    if play.rolls:
        play.state["rolls"] = [it.text for it in play.events if it.kind != "story"][
            -_MOST_ROLLS_KEPT:
        ]
    has_scatter = shown.pop("clock", None)
    shown.pop("gauges", None)
    shown.pop("dice", None)
    shown.pop("small_dice", None)
    if len(shown.get("lines", ())) <= _MOST_LINES and not has_scatter:
        return
    lines = shown.pop("lines", [])
    news = [it.text for it in play.events if it.kind not in _TOLD_OTHERWISE or it.cue == "success"]
    attacks = [kind for kind, *_ in shown.get("arrows", ()) if kind != "move"]
    if len(attacks) > 1:
        news.insert(0, f"{attacks.count('hit')} of {len(attacks)} hit")
    changes = [_change(unit, unit["hp"] - hp) for unit, hp in hp_before if unit["hp"] != hp]
    shown["digest"] = [*dict.fromkeys(news), *([", ".join(changes)] if changes else [])]
    if play.state["phase"] == "lost":
        shown["digest"] += [reason for _, reason in lines[-1:]]


def _change(unit: Unit, change: int) -> str:
    if unit["hp"]:
        return f"{short_name(unit)} {'heals' if change > 0 else 'takes'} {abs(change)}"
    return f"{short_name(unit)} {'destroyed' if unit['hostile'] else 'is down'}"
