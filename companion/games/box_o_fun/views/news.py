"""The news, in words. It shares a screen with the next move, so it costs no press."""

from companion.engine.view import Card, Panel, Text
from companion.games.box_o_fun.model.news import NewsItem
from companion.games.box_o_fun.model.state import TrackedState
from companion.games.box_o_fun.rules.ways import listed

_SCORES = ("request", "dare")


def banners(state: TrackedState) -> tuple[Panel, ...]:
    """A Request that the last player completed, to go above everything else."""
    return tuple(
        Card("trophy", _sentence(state, item))
        for item in state["news"]
        if item["kind"] == "request"
    )


def news_lines(state: TrackedState) -> list[str]:
    """All but the banners."""
    return [_sentence(state, item) for item in state["news"] if item["kind"] != "request"]


def news(state: TrackedState) -> tuple[Panel, ...]:
    lines = news_lines(state)
    return (Text(". ".join(lines), "note"),) if lines else ()


def late_news(state: TrackedState) -> tuple[Panel, ...]:
    """For the winner's screen, which has the scores already."""
    lines = [_sentence(state, item) for item in state["news"] if item["kind"] not in _SCORES]
    return (Text(". ".join(lines), "note"),) if lines else ()


def _sentence(state: TrackedState, item: NewsItem) -> str:
    kind, numbers = item["kind"], item["numbers"]
    if kind in ("effect", "old"):
        return item["text"]
    if kind == "target":
        return f"First to {state['target']} VP wins"
    player = next(player for player in state["players"] if player["seat"] == item["seat"])
    name = player["name"]
    match kind:
        case "request":
            return f"Completed! {name} +{numbers[0]} VP"
        case "dare":
            return f"{name} +1 VP, now {player['vp']}"
        case "theft":
            return f"Stole {name}'s {listed(numbers)}"
        case "correction":
            return f"{name}'s {item['text']} corrected to {numbers[0]}"
        case _:
            return f"{name} drops out"
