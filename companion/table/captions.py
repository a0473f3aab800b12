"""The words that tell one saved game from another."""

import time
from datetime import datetime

from companion.engine.match import Match
from companion.games.registry import GAMES
from companion.storage.format import SavedGame
from companion.text.messages import commas, joined, labelled, msg, msg_in, plural

_MOST_NAMED = 3
_MONTHS = (
    msg_in("month", "Jan"), msg_in("month", "Feb"), msg_in("month", "Mar"),
    msg_in("month", "Apr"), msg_in("month", "May"), msg_in("month", "Jun"),
    msg_in("month", "Jul"), msg_in("month", "Aug"), msg_in("month", "Sep"),
    msg_in("month", "Oct"), msg_in("month", "Nov"), msg_in("month", "Dec"),
)  # fmt: skip


def captioned(saved: SavedGame, match: Match) -> SavedGame:
    """With what the list of games says of it, so that listing need open none of them."""
    summary = match.summary
    names = [it["name"] for it in summary.get("players") or summary.get("characters") or ()]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [
            plural(len(names) - _MOST_NAMED + 1, "{count} more", "{count} more")
        ]
    return saved._replace(
        over=bool(summary["over"]),
        played=time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime()),
        about=match.rules.caption(match.state) or commas(names),
        status=msg("round {number}", number=summary["round"]) if summary.get("round") else "",
    )


def game_name(saved: SavedGame) -> str:
    game = GAMES.get(saved.game)
    known = game and saved.mode in game.modes
    return commas(
        [game.title, game.modes[saved.mode].name] if game and known else [saved.game, saved.mode]
    )


def described(saved: SavedGame) -> str:
    details = joined("; ", (saved.about, saved.progress, day(saved.played)))
    return labelled(game_name(saved), details)


def day(played: str) -> str:
    if not played:
        return ""
    date = datetime.fromisoformat(played).astimezone()
    return msg("{day} {month} {year}", day=date.day, month=_MONTHS[date.month - 1], year=date.year)
