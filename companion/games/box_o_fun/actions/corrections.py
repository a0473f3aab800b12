"""What the menu can do in mid-game: names, corrections and dropping out."""

from companion.engine.actions import Impossible
from companion.engine.calls import WayOut, action
from companion.engine.prompts import Option, Refusal
from companion.games.box_o_fun.actions import dice, meeseeks
from companion.games.box_o_fun.model.card_set import PRINTED_MEESEEKS
from companion.games.box_o_fun.model.house_rules import MAX_VP
from companion.games.box_o_fun.model.state import MAX_HP, MAX_MEESEEKS, MAX_NAME, Player, living
from companion.games.box_o_fun.rules import rolling, turns
from companion.games.box_o_fun.rules.context import TurnContext

_NICKNAMES = ("Ace", "Boss", "Champ", "Doc", "Gran", "Junior", "Mum", "Dad", "Noodle", "Sprout")
_CLOSE = WayOut("close", retraces=False)


def name_key(seat: int) -> str:
    return f"name:{seat}"


def _player_at(play: TurnContext, seat: int) -> Player:
    for player in play.state["players"]:
        if player["seat"] == seat:
            return player
    raise Impossible("That player has left the table.")


@action("rename", _CLOSE)
def rename(play: TurnContext, seat: int) -> None:
    old = _player_at(play, seat)["name"]
    set_name.run(
        play, seat, play.words(name_key(seat), f"Name for {old}", MAX_NAME, _NICKNAMES, old)
    )


@action("set_name")
def set_name(play: TurnContext, seat: int, name: str) -> None:
    player = _player_at(play, seat)
    for other in play.state["players"]:
        if other is not player and other["name"].casefold() == name.casefold():
            raise Refusal(f"Someone is already called {other['name']}. Choose another name.")
    play.tell("name", f"{player['name']} is now called {name}")
    player["name"] = name
    play.keep_through_undo(set_name(seat, name))


@action("drop_out")
def drop_out(play: TurnContext, seat: int) -> None:
    player = _player_at(play, seat)
    play.announce("drop_out", f"{player['name']} drops out")
    player["hp"], player["left"] = 0, True
    _carry_on(play, player)


@action("correct", _CLOSE)
def correct(play: TurnContext, seat: int) -> None:
    player = _player_at(play, seat)
    name, slots = player["name"], list(player["slots"])
    numbers = [
        ("vp", "VP", player["vp"], max(MAX_VP, player["vp"]), _set_vp),
        ("hp", "HP", player["hp"], MAX_HP, _set_hp),
    ]
    just_completed = play.state["phase"] == "done" and player is play.player
    if player["request"] is not None and not just_completed:
        numbers.append(
            ("meeseeks", "Meeseeks", len(player["meeseeks"]), MAX_MEESEEKS, _set_meeseeks)
        )
    choices = [(Option(number[0], f"{number[1]}: {number[2]}"), number) for number in numbers]
    _, label, now, most, set_number = play.choose("what", f"{name}: fix what?", choices)
    amount = play.number("amount", f"{name}'s {label}", 0, most, now)
    set_number(play, player, amount)
    play.tell("correct", f"{name}'s {label} corrected to {amount}")
    _carry_on(play, player)
    if play.state["phase"] == "help" and player is play.player and player["slots"] != slots:
        rolling.propose(play)
        if play.state["phase"] != "help":
            play.call_off(dice.steal)


def _set_vp(play: TurnContext, player: Player, amount: int) -> None:
    player["vp"] = amount


def _set_hp(play: TurnContext, player: Player, amount: int) -> None:
    if not amount and player["hp"] and len(living(play.state)) == 1:
        raise Refusal("Someone must be left alive. Give another player HP first.")
    player["hp"], player["left"] = amount, player["left"] and not amount


def _set_meeseeks(play: TurnContext, player: Player, amount: int) -> None:
    """The newest go first. Any that are added stand for printed cards."""
    cards, unused = player["meeseeks"], play.state["unused"]
    for card in cards[amount:]:
        turns.dismiss(play.card_set, player, card)
        if player is play.player and unused.count(card) > cards.count(card):
            unused.remove(card)
    cards += [PRINTED_MEESEEKS] * (amount - len(cards))


def _carry_on(play: TurnContext, changed: Player) -> None:
    """Put the game back on its feet after one player was changed from outside the rules."""
    state, phase = play.state, play.state["phase"]
    turn_is_lost = not changed["hp"] and changed is play.player
    moving_on = turn_is_lost or phase == "over" or bool(turns.winners_of(state))
    if moving_on and phase == "done":
        turns.bank_request(play)
    if not changed["hp"]:
        turns.discard_all(state, changed)
    play.call_off(meeseeks.choose_victim, meeseeks.use_next)
    if moving_on:
        state["anger"] = state["winning_throw"] = None
        play.call_off(dice.steal)
        play.stop_timer()
        turns.next_turn(play)


ACTIONS = (rename, set_name, drop_out, correct)
