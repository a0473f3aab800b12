import pytest

from tests.box_o_fun.game import Game, dare, game_of, meeseeks, request

MISS = (6, 6, 6, 6, 6)


def full(needs="1+2+3", **more):
    return game_of("full", needs, **more)


def pass_turn(game):
    """Miss with every die, and pass the Dare."""
    game.tap(*MISS[: int(game.main.text[-1])])
    while game.phase != "dare":
        game.tap()
    return game.hold()


def test_completing_scores_heals_and_returns_everything():
    game = full(vp=4).arrange(hp=3, effects=["hurt", "nothing"]).tap(3, 2, 1, 6, 6)
    assert game.kinds == ["roll", "place", "complete"]
    assert (game.player()["vp"], game.player()["hp"], game.effects()) == (4, 4, [])
    game.tap()
    assert (game.state["current"], game.state["pool"], game.player()["request"]) == (1, 8, None)


def test_the_winning_throw_is_shown_until_a_correction():
    game = full(vp=4, target_vp=4).tap(3, 6, 1, 2, 5)
    assert game.match.summary["winners"] == ["Player 1"]
    assert [die.value for die in game.row("Won with").dice] == [1, 2, 3, 6, 5]
    game.answer("correct", "2").answer("what", "vp").answer("amount", 9)
    assert "Player 2 wins" in game.shown and "Won with" not in game.shown


def test_placed_dice_stay_and_are_not_rolled_next_turn():
    game = full().tap(1, 2, 6, 6, 6).tap().tap().hold()
    assert game.state["pool"] == 6
    assert pass_turn(game).main.text == "Roll 3"
    assert game.row("This roll").label == "This roll: 42%"  # 1 - (5/6)^3


def test_placing_is_optional_and_the_best_is_the_default():
    game = full().tap(1, 2, 6, 6, 6)
    assert game.labels(game.held) == ["1 2", "1", "2", "Nothing"]
    assert game.held.default == game.held.options[0].id
    assert game.hold("Nothing").tap().tap().player()["slots"] == [0, 0, 0]


def test_nothing_is_asked_when_no_die_fits():
    assert full().tap(*MISS).held is None


def test_the_chance_follows_the_next_throw():
    assert full("two pair").row("This roll").label.startswith("This roll: 27%")
    game = full("two pair", draws="reroll 1").tap(4, 4, 1, 3, 6)
    assert game.row("Next turn").label.startswith("Next turn: 37%")  # 80 of 216
    assert game.tap().row("This roll").label.startswith("This roll: 33%")  # either kept die


def test_only_the_shortfall_is_stolen_and_one_answer_is_not_asked():
    game = full("5+5+5+5+5").arrange(1, slots=[5, 5, 5, 5, 0]).tap(*MISS)
    assert (game.kinds, game.player(1)["slots"]) == (["steal", "roll"], [5, 5, 5, 0, 0])


def test_the_thief_chooses_among_others_dice_and_never_a_value():
    game = full("1+2+3+4+5", players=3).arrange(0, slots=[1, 2, 0, 0, 0])
    game.arrange(1, slots=[1, 2, 3, 4, 0]).arrange(2, slots=[1, 2, 3, 4, 0], vp=3)
    game.arrange(0, ["extra 1"]).tap()
    assert game.labels(game.main)[::4] == ["Player 3's 1", "Player 2's 1"]
    assert len(game.main.options) == 8
    game = full("1+2+3+4+5+6").arrange(1, ["value 1"], slots=[-1, 2, 3, 4, 5, 0]).tap()
    assert game.labels(game.main) == [f"Player 2's {face}" for face in (2, 3, 4, 5)]


def test_with_nothing_to_steal_fewer_dice_are_rolled():
    game = full(draws="extra 2").arrange(effects=["extra 2", "extra 1"])
    game.tap(*MISS).tap().tap(6, 6).tap(6)
    assert (len(game.state["hand"]), game.main.text) == (8, "End turn")
    assert game.tap().state["pool"] == 8


def test_extra_dice_last_one_turn_and_the_first_roll_can_be_none():
    game = full("1+2+3+4+5+6", draws="extra", players=4).tap(1, 2, 3, 4, 5).tap().tap(1)
    game.tap().hold()
    for _ in range(3):
        pass_turn(game)
    assert game.main.text == "Roll 0"
    assert game.tap().tap().tap(6).phase == "done"


def test_a_value_fills_a_slot_without_costing_a_die_and_counts_for_anger():
    game = full(vp=1, draws="value 2").tap(*MISS).tap()
    assert [die.state for die in game.row("Next").dice] == ["wanted", "given", "wanted"]
    game.tap(6)
    assert (game.player()["slots"], game.player()["hp"]) == ([0, -2, 0], 4)
    assert pass_turn(game.tap().hold()).main.text == "Roll 5"


def test_a_healer_acts_before_a_value_completes_the_request():
    game = full(draws="value 3").arrange(hp=2, effects=["heal"]).tap(1, 2, 6, 6, 6).tap()
    assert (game.phase, game.player()["hp"]) == ("done", 4)


def test_a_value_completes_a_request_on_arrival():
    assert full(draws="value 3").tap(1, 2, 6, 6, 6).tap().kinds[-1] == "complete"


def test_killing_a_value_reopens_its_slot_and_frees_its_group():
    game = full("two pair", draws="kill").arrange(effects=["value 4"], slots=[-4, 0, 6, 6])
    game.tap(1, 2, 3).tap().tap().choose("value 4: counts as a 4")
    assert game.player()["slots"] == [0, 0, 6, 6]
    assert [die.value for die in game.row("Next").dice] == [None, None, 6, 6]


def test_dice_stolen_from_one_player_are_told_in_one_sentence():
    game = full("5+5+5+5+5+5").arrange(1, slots=[5, 5, 5, 5, 5, 0]).tap(1, 1, 1, 1, 1)
    assert game.view.panels[-1].text == "Stole Player 2's 5 and 5"


def test_stealing_the_last_die_of_a_group_frees_its_face():
    game = full("full house").arrange(1, slots=[4, 4, 4, 2, 0]).tap()
    game.choose("Player 2's 2", dice=(1, 2, 3, 5, 6)).tap().tap().hold()
    assert game.tap(6, 6).phase == "done"


def test_every_meeseeks_is_used_once_a_turn_harm_last():
    game = full(draws="hurt").arrange(effects=["reroll 2", "extra", "reroll 4s"])
    game.tap(*MISS).tap()
    assert game.labels(game.held)[::3] == ["extra: roll 1 more die", "hurt: -1 HP every turn"]
    game.tap(5).tap(6, 6).tap()
    assert [event.text for event in game.events] == ["reroll 4s can do nothing", "hurt: -1 HP"]
    assert (game.player()["hp"], game.phase) == (4, "anger")


def test_the_player_may_choose_another_order_and_other_dice():
    game = full(draws="hurt").arrange(effects=["reroll 1"]).tap(4, 5, 6, 6, 6).tap()
    assert game.hold("hurt: -1 HP every turn").player()["hp"] == 4
    assert game.labels(game.held) == ["Re-roll the 4", "Re-roll the 5", "Re-roll the 6"]
    assert game.hold("Re-roll the 6", dice=[4]).state["hand"] == [4, 5, 6, 6, 4]


def test_a_choice_of_dice_can_be_backed_out_of():
    game = full(draws="hurt").arrange(effects=["reroll 1"]).tap(4, 5, 6, 6, 6).tap()
    assert game.hold("reroll 1: re-roll 1 die").main.key == "how"
    assert len(game.answer("back").held.options) == 2


def test_completion_stops_the_harmful_ones():
    game = full(draws="hurt 5").arrange(effects=["reroll"]).tap(*MISS).tap().tap(1, 2, 3, 6, 6)
    assert (game.phase, game.player()["hp"]) == ("done", 5)


def test_a_harmful_meeseeks_is_the_first_offered_to_a_killer_and_then_does_no_harm():
    game = full(draws="kill").arrange(effects=["value 6", "hurt"]).tap(*MISS).tap().tap().tap()
    assert (game.effects(), game.player()["hp"]) == (["value 6", "kill"], 5)


@pytest.mark.parametrize(("effect", "roll"), [("flip", 4), ("nudge", 4), ("set", 5)])
def test_turning_a_die_defaults_to_one_that_fits(effect, roll):
    game = full(draws=effect).tap(1, 2, 6, 6, roll).tap()
    assert game.main.text == f"Use {effect}" and f"Turn a {roll} into a 3" in game.shown
    assert game.tap().phase == "done"


def test_a_nudge_does_not_wrap_around():
    game = full("one 1", draws="nudge").tap(*MISS).tap()
    assert (game.main.text, game.held) == ("End turn", None)
    assert "Turn a 6 into a 5" in game.tap().events[0].text


def test_drop_returns_a_placed_die_to_the_pool():
    game = full(draws="drop").tap(1, 6, 6, 6, 6).tap().tap()
    assert (game.player()["slots"], game.state["pool"]) == ([0, 0, 0], 8)


def test_the_surprise_clears_the_meeseeks_and_their_values_and_nobody_is_angry():
    game = full(vp=1, draws="peace").arrange(effects=["value 1", "hurt"], slots=[-1, 2, 0])
    game.tap(6, 6, 6, 6).tap()
    assert (game.effects(), game.player()["slots"]) == ([], [0, 2, 0])
    assert game.tap().kinds == ["dare"]


def test_a_loose_die_can_take_the_slot_that_the_surprise_reopens():
    game = full(draws="peace").arrange(effects=["value 1"], slots=[-1, 2, 0])
    game.tap(1, 6, 6, 6).tap()
    assert game.labels(game.held) == ["1", "Nothing"]
    assert game.tap().player()["slots"] == [1, 2, 0]


def test_a_loose_die_can_take_the_slot_that_a_correction_reopens():
    game = full().arrange(effects=["value 1"], slots=[-1, 2, 0]).tap(1, 6, 6, 6)
    game.answer("correct", "1").answer("what", "meeseeks").answer("amount", 0)
    assert game.tap().player()["slots"] == [1, 2, 0]


def test_a_text_only_card_is_shown_on_every_turn():
    game = full().arrange(effects=[""]).tap(*MISS).tap()
    assert "Plain: I do:" in game.shown and game.main.text == "Use Plain"
    assert game.tap().phase == "dare"


def test_anger_dice_come_from_outside_the_pool_and_before_the_dare():
    game = full(vp=9).arrange(effects=["nothing"] * 8).tap(*MISS).tap().tap(6, 6, *[1] * 7)
    assert (game.kinds, game.player()["hp"], game.state["pool"]) == (["anger"], 3, 8)
    assert [die.state for die in game.row("Anger").dice].count("marked") == 2
    assert game.tap().kinds == ["dare"]


def test_death_returns_the_dice_and_leaves_pool_and_target_alone():
    game = full(vp=1, players=3).arrange(hp=1).tap(1, 2, 6, 6, 6).tap().tap(6)
    assert (game.phase, game.state["pool"], game.state["target"]) == ("fallen", 12, 18)
    assert (game.player()["request"], game.effects()) == (None, [])


def test_full_mode_deals_its_own_requests_and_meeseeks_whatever_the_setting():
    cards = [request(), meeseeks("nothing"), dare()]
    game = Game("full", cards, request_deck="printed", meeseeks_deck="printed")
    assert game.tap(*MISS).tap().kinds == ["meeseeks"]


def test_a_meeseeks_question_shows_the_dice():
    game = game_of("full", draws="flip").arrange(effects=["set"]).tap(1, 4, 4, 5, 5).tap()
    assert game.hold("flip: flip a die").main.key == "how"
    assert [die.value for die in game.row("Rolled").dice] == [4, 4, 5, 5]
