"""The pieces that the screens of scored and full mode are made of."""

from collections import Counter

from companion.engine.calls import ActionCall
from companion.engine.prompts import Option, Place, Prompt
from companion.engine.view import Callout, Callouts, Card, DiceRow, Die, Panel, Roster, Row, Text
from companion.engine.wording import counted
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.effects import brief
from companion.games.box_o_fun.model.slots import RequestSlots
from companion.games.box_o_fun.model.state import (
    MAX_HP,
    Player,
    TrackedState,
    current,
    is_angry,
    mood,
    seat_id,
)
from companion.games.box_o_fun.rules.rolling import board_of
from companion.games.box_o_fun.rules.ways import reminder
from companion.games.box_o_fun.views.faces import meeseeks_face

Screen = tuple[tuple[Panel, ...], tuple[Prompt, ...]]


def button(
    state: TrackedState, key: str, text: str, action: ActionCall, place: Place = "main"
) -> Prompt:
    """A confirm for whoever's turn it is. Most of them clear a card or a roll."""
    seat = seat_id(current(state))
    return Prompt(key, "confirm", text, place=place, seat=seat, guard=True, action=action)


def other_moves(state: TrackedState, key: str, text: str, options: tuple[Option, ...]) -> Prompt:
    """The list that a hold opens for whoever's turn it is, the best answer first."""
    seat = seat_id(current(state))
    return Prompt(key, "one", text, options, default=options[0].id, place="hold", seat=seat)


def news(state: TrackedState) -> tuple[Panel, ...]:
    return (Text(". ".join(state["news"]), "note"),) if state["news"] else ()


def request_card(card_set: CardSet, player: Player, with_text: bool = True) -> tuple[Panel, ...]:
    card = player["request"]
    if card is None:
        return ()
    text = card_set.cards[card]["text"] if with_text or not card_set.cards[card]["title"] else ""
    return (Card("request", card_set.title(card), text, f"{player['worth']} VP"),)


def slots_row(label: str, board: RequestSlots) -> tuple[Panel, ...]:
    """Nothing for a printed Request, whose dice the box does not know."""
    chosen = board.missing()
    apart = bool(board.groups) and not board.groups[0].face
    dice = tuple(
        Die(
            chosen[index].face or None,
            state="wanted" if not slot else "placed" if slot > 0 else "given",
            group=index * apart,
        )
        for index, (_, slots) in enumerate(board.by_group())
        for slot in slots
    )
    return (DiceRow(label, dice),) if dice else ()


def anger_row(state: TrackedState) -> tuple[Panel, ...]:
    attack = state["anger"]
    if attack is None:
        return ()
    dice = tuple(
        Die(roll, state="marked" if roll >= attack["hurts_from"] else "rolled")
        for roll in attack["rolls"]
    )
    return (DiceRow(f"Anger: -{attack['damage']} HP" if attack["damage"] else "Anger: safe", dice),)


def winning_row(state: TrackedState) -> tuple[Panel, ...]:
    throw = state["winning_throw"]
    if throw is None:
        return ()
    placed = (Die(abs(slot), state="placed" if slot > 0 else "given") for slot in throw["slots"])
    return (DiceRow("Won with", (*placed, *(Die(face, group=1) for face in throw["hand"]))),)


def meeseeks_list(card_set: CardSet, cards: list[int], named: int) -> tuple[Panel, ...]:
    """Up to `named` Meeseeks get a line each. Of more, only what they do is listed."""
    dealt = [card for card in cards if card >= 0]
    if len(dealt) <= named:
        lines = [reminder(card_set, card) for card in dealt]
    else:
        effects = Counter(
            "no help" if effect.kind == "friend" else brief(effect)
            for effect in map(card_set.effect, dealt)
            if effect.kind
        )
        briefs = [what if count == 1 else f"{what} ×{count}" for what, count in effects.items()]
        lines = [", ".join(briefs)] if briefs else []
        lines += [
            reminder(card_set, card)
            for card in dict.fromkeys(dealt)
            if not card_set.effect(card).kind
        ]
    if printed := len(cards) - len(dealt):
        lines.append(f"{printed} printed Meeseeks")
    return (Text("\n".join(lines), "note" if len(dealt) > 1 else "body"),) if lines else ()


def arrival(card_set: CardSet, state: TrackedState) -> tuple[Panel, ...]:
    """The Meeseeks just drawn. All but the last only fetched the next."""
    if not state["drawn"]:
        return ()
    player = current(state)
    *friends, card = state["drawn"]
    face = meeseeks_face(card_set, card, mood(player))
    if friends:
        company = card_set.title(friends[0]) if len(friends) == 1 else f"{len(friends)} friends"
        face = face._replace(title=f"{company} + {face.title}")
    count = len(player["meeseeks"])
    return (face._replace(badge=f"{count}/{player['worth']}" if count else ""),)


def roster(state: TrackedState, title: str) -> Roster:
    over = state["phase"] == "over"
    active = state["winners"] if over else [state["current"]]
    rows = [
        Row(
            player["name"],
            player["hp"],
            MAX_HP,
            f"{player['vp']} VP",
            _standing(player),
            "down" if not player["hp"] else "active" if index in active else "ready",
        )
        for index, player in enumerate(state["players"])
    ]
    if over:
        points = {player["name"]: player["vp"] for player in state["players"]}
        rows.sort(key=lambda row: (row.state != "active", -points[row.name]))
    return Roster(title, tuple(rows))


def deeds(player: Player) -> str:
    return f"{counted(player['requests_done'], 'Request')}, {counted(player['dares_done'], 'Dare')}"


def recap(state: TrackedState) -> Callouts:
    ranked = sorted(state["players"], key=lambda player: -player["vp"])
    return Callouts(
        tuple(
            Callout(str(p["vp"]), f"{p['name']}: {deeds(p)}, {p['summons']} Meeseeks")
            for p in ranked
        )
    )


def _standing(player: Player) -> str:
    if not player["hp"]:
        return "Dropped out" if player["left"] else "Out"
    count = len(player["meeseeks"])
    return f"{count} {'angry ' * is_angry(player)}Meeseeks" if count else ""


def seat_panels(card_set: CardSet, state: TrackedState, player: Player) -> tuple[Panel, ...]:
    points = f"{player['hp']} HP, {player['vp']} of {state['target']} VP"
    return (
        Text(points, "big"),
        *request_card(card_set, player),
        *slots_row("Needs", board_of(card_set, player)),
        *(
            Card(
                "meeseeks", card_set.title(card), card_set.cards[card]["text"] if card >= 0 else ""
            )
            for card in player["meeseeks"]
        ),
    )
