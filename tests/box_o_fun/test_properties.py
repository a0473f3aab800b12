"""Random legal play, with odd packs and with house rules that change in mid-game."""

import random
from collections import Counter

import pytest

from companion.engine.dice import Dice
from companion.engine.prompts import Refusal
from companion.games.box_o_fun.model.decks import Deck
from companion.games.box_o_fun.model.effects import EFFECT_KINDS
from companion.games.box_o_fun.model.house_rules import SHIPPED_TAGS
from companion.games.box_o_fun.model.needs import PATTERNS, groups_of
from companion.text.saving import decode
from tests.box_o_fun.game import Game, blind_answer, dare, meeseeks, request, shipped

EFFECTS = [
    "",
    *(usage for kind in EFFECT_KINDS.values() for usage in kind.usage.split(", ")),
    *["value F", "kill", "extra N"] * 2,
]
NEEDS = [*PATTERNS, "6", "1 2 3", "5555", "12345", "123456", "2255"]
OPTIONS = {
    "meeseeks_deck": ["box", "printed"],
    "dare_deck": ["box", "printed"],
    "request_deck": ["box", "printed"],
    "leave_out_tags": [[], ["loud"], list(SHIPPED_TAGS)],
    "no_elimination": [False, True],
    "timer_seconds": [1, 30],
    "target_vp": [0, 3, 12],
}


def odd_pack(rng):
    def effect():
        usage = rng.choice(EFFECTS)
        return usage.replace("N", str(rng.randint(1, 3))).replace("F", str(rng.randint(1, 6)))

    def some(most):
        return range(rng.choice([0, 1, most, most]))

    return [
        *(request(rng.choice(NEEDS), rng.randint(1, 7), rng.randint(1, 2)) for _ in some(6)),
        *(meeseeks(effect(), rng.randint(1, 3)) for _ in some(12)),
        *(dare(str(n), rng.choice(["", "loud"]), rng.randint(1, 2)) for n in some(4)),
    ]


def random_answer(rng, prompt):
    if prompt.kind == "one":
        return rng.choice(prompt.options).id
    if prompt.kind == "number":
        return rng.randint(prompt.min, min(prompt.max, 21))
    return rng.choice(["Ann", "Bo", "Zoë"]) if prompt.kind == "text" else True


def random_move(rng, game, meddling):
    if game.timer and rng.random() < 0.5:
        return game.time_up()
    places = ("main", "hold", "back", "menu", "phone")[: 5 if rng.random() < meddling else 3]
    prompt = rng.choice([prompt for prompt in game.view.prompts if prompt.place in places])
    before = game.match.position.state
    try:
        game.answer(prompt.key, random_answer(rng, prompt))
    except Refusal as refusal:
        assert any(why in str(refusal) for why in ("already called", "left alive", "are waiting"))
    else:
        changed = game.match.position.state != before
        assert game.events or not changed, "Undo could not name this action"
    return game


def check_prompts(game):
    assert game.view and game.match.state == decode(game.match.position.state)
    prompts = game.view.prompts
    places = [prompt.place for prompt in prompts]
    assert places[0] == "main" and places.count("main") == 1
    assert places.count("hold") <= (prompts[0].kind == "confirm")
    assert len({prompt.key for prompt in prompts}) == len(prompts)
    for prompt in prompts:
        if prompt.kind == "one":
            assert (
                len({option.id for option in prompt.options})
                == len(prompt.options)
                > (not game.match.pending)
            )
    assert (game.timer is not None) == (game.phase == "timing")


def check_dice_and_slots(game):
    state = game.state
    placed = sum(slot > 0 for player in state["players"] for slot in player["slots"])
    assert state["pool"] >= 0
    assert state["pool"] + placed + len(state["hand"]) == 4 * len(state["players"])
    for index, player in enumerate(state["players"]):
        assert 0 <= player["hp"] <= 5
        if not player["hp"]:
            assert (player["request"], player["meeseeks"], player["slots"]) == (None, [], [])
        on_show = game.phase == "done" and index == state["current"]
        if not player["slots"] or player["request"] < 0 or on_show:
            continue
        assert 0 in player["slots"]
        dealt = Counter(game.cards[card]["effect"] for card in player["meeseeks"] if card >= 0)
        assert Counter(f"value {-slot}" for slot in player["slots"] if slot < 0) <= dealt
        slots, chosen = list(player["slots"]), []
        for group in groups_of(game.cards[player["request"]]["needs"]):
            faces = {abs(slots.pop(0)) for _ in range(group.size)} | {group.face}
            assert len(faces - {0}) <= 1
            chosen += faces - {0}
        assert len(set(chosen)) == len(chosen)


def cards_on_table(state):
    cards = [state["dare"]]
    for player in state["players"]:
        cards += player["meeseeks"] + player["scored"]
        cards += [] if player["borrowed"] else [player["request"]]
    return [card for card in cards if card is not None and card >= 0]


def check_cards(game):
    on_table = Counter(cards_on_table(game.state))
    assert all(count <= game.cards[card]["copies"] for card, count in on_table.items())


def check_no_card_is_lost_or_doubled(game):
    """Dealing on until the decks run dry must give exactly the cards that are not on the table."""
    for name in ("request", "meeseeks", "dare"):
        deck, pile = Deck(game.cards, name), dict(game.state[f"{name}_pile"])
        pile["absent"] = list(pile["absent"])
        out = [card for card in cards_on_table(game.state) if game.cards[card]["deck"] == name]
        while len(out) <= deck.size and (card := deck.draw(pile, out, Dice(len(out)))) is not None:
            out.append(card)
        assert Counter(out) == {index: game.cards[index]["copies"] for index in deck.indices}


def play_to_the_end(game, move):
    for step in range(6000):
        check_prompts(game)
        if game.state["target"]:
            check_dice_and_slots(game)
            check_cards(game)
            if step % 40 == 0 and game.seen is None:
                check_no_card_is_lost_or_doubled(game)
        assert len(game.match.position.state) < 4000
        if game.match.summary["over"]:
            assert game.match.summary["winners"]
            return
        move()
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("mode", ["scored", "full"])
@pytest.mark.parametrize("seed", range(30))
def test_random_play_keeps_the_rules_and_ends(mode, seed):
    rng = random.Random(seed)
    game = Game(mode, odd_pack(rng) if seed % 3 else shipped(), 2 + seed % 5, seed)
    play_to_the_end(game, lambda: random_move(rng, game, meddling=0))


@pytest.mark.parametrize("mode", ["scored", "full"])
@pytest.mark.parametrize("seed", range(30))
def test_so_does_play_with_corrections_drop_outs_and_changing_house_rules(mode, seed):
    rng = random.Random(-seed)
    game = Game(mode, odd_pack(rng), seed=seed, ask=True, phones=True)

    def move():
        if rng.random() < 0.05:
            key = rng.choice(list(OPTIONS))
            game.change(**{key: rng.choice(OPTIONS[key])})
        random_move(rng, game, meddling=0.15)

    for _ in range(2):
        play_to_the_end(game, move)
        move()


@pytest.mark.parametrize("mode", ["scored", "full"])
@pytest.mark.parametrize("seed", range(8))
def test_so_does_play_that_deals_the_unseen_first(mode, seed):
    rng = random.Random(seed)
    cards = [card | {"pack": rng.choice(["", "Ours"])} for card in odd_pack(rng)]
    seen = [(index, 0) for index in rng.sample(range(len(cards)), len(cards) // 2)]
    game = Game(mode, cards, 2 + seed % 5, seed, phones=True, seen=seen, own_first=seed % 2)
    play_to_the_end(game, lambda: random_move(rng, game, meddling=0.1))


@pytest.mark.parametrize("mode", ["scored", "full"])
@pytest.mark.parametrize("seed", range(10))
def test_the_first_prompt_s_default_carries_any_game_to_its_end(mode, seed):
    rng = random.Random(seed)
    options = {key: rng.choice(values) for key, values in OPTIONS.items()}
    game = Game(mode, odd_pack(rng) if seed else [], seed=seed, ask=True, **options)
    play_to_the_end(game, lambda: game.answer(game.main.key, blind_answer(game.main)))


@pytest.mark.parametrize("seed", range(10))
def test_quick_mode_always_has_something_to_answer(seed):
    rng = random.Random(seed)
    game = Game("quick", odd_pack(rng), seed=seed)
    for _ in range(150):
        key = rng.choice(list(OPTIONS))
        check_prompts(random_move(rng, game.change(**{key: rng.choice(OPTIONS[key])}), 0.1))
        assert len(game.match.position.state) < 400
