"""The GM's powers, real dice, and going back."""

import pytest

from companion.engine.prompts import Refusal
from companion.testing import SimulatedTable
from tests.driving import choose, text_of
from tests.me_destroys.games import Game, board, effect, skirmish

NUMBER = ("GM tools", "Change a number")


def test_an_illegal_answer_is_refused_with_its_rule():
    with pytest.raises(Refusal, match="Everyone moves before anyone acts"):
        skirmish(1, "players_move").do("Shoot")


def test_a_forbidden_choice_can_be_overruled_where_it_is_asked_and_that_is_logged():
    game = skirmish(1, "players_move").do("Move", "Rick 1", "Overrule", "Further", 9)
    assert game.told("overrule") == ["The GM overrules: Rick 1 moves at most 5 cm a round."]
    assert "-9 (moved)" in game.tap().do("Shoot", "Rick 1").screen


def test_an_overrule_lets_anyone_do_anything_to_anyone():
    game = skirmish(1, "meeseeks_move")
    game.do("Overrule", "Shoot", "Rick 1", "Rick 2", "Up to 10", dice=[5, 4])
    assert game.hp("Rick 2") == 16
    assert game.told("overrule") == ["The GM overrules: It is not the players' phase."]


def test_an_overrule_can_revive_and_overfill_a_slot():
    game = skirmish().do("Wound", "Rick 1", 20, "GM tools", "Heal", "Overrule", "Rick 1", 4)
    assert game.hp("Rick 1") == 4
    game.give("Grenade", "Rick 1", 3).do(
        "GM tools", "Items", "Give", "Grenade", "Overrule", "Rick 1"
    )
    assert game.figure("Rick 1")["items"]["grenade"] == 4


def test_going_back_retraces_each_question_and_changes_nothing():
    game = skirmish()
    before = game.match.position
    game.do("Shoot", "Rick 1", "Meeseeks #1", "Set movement", 3)
    keys = [game.back().question.key for _ in range(5)]
    assert keys == ["moved", "range", "target", "who", "tools"]
    assert game.match.position._replace(actions=before.actions) == before


def test_going_back_takes_back_an_overrule():
    game = skirmish(1, "players_move").do("Move", "Rick 1", "Overrule")
    assert not game.rule_against("Further")
    assert game.back().rule_against("Further")


@pytest.mark.parametrize("owner", ["The board", "Rick 1", "Rick 2", "Meeseeks #1"])
def test_every_number_can_be_changed_and_is_logged(owner):
    start = skirmish(1, players=3).do("GM tools", "Close or reopen").give("Portal gun", "Rick 1")
    start.do("Fire the", "In play", dice=[1, 1, 1]).afflict("Poison", "Rick 1")
    start.do("Wound", "Rick 2", 20).do(*NUMBER, owner)
    assert len(start.labels) >= 7
    for label in start.labels:
        game = start.copy().do(label)
        value = game.question.default + (1 if game.question.default < game.question.max else -1)
        assert game.do(value).told("gm")[0].endswith(f"to {value}")
        assert f"{label.rsplit(': ')[0]}: {value}" in game.do(*NUMBER, owner).labels


def test_changed_numbers_take_effect():
    game = skirmish(1).do(*NUMBER, "Rick 1", "Melee die", 20).do("Melee", "Rick 1", dice=[20])
    assert game.figure("#1") is None
    assert game.do(*NUMBER, "Rick 2", "HP", 0).told("death")
    assert game.do(*NUMBER, "The board", "Console meter", 10).told("terminal")
    assert (
        game.do(*NUMBER, "The board", "Purposeless", 100).spawn().figure("#2")["objective"] is None
    )


def test_a_meter_that_the_gm_sets_waits_for_a_hacker():
    game = skirmish().do(*NUMBER, "The board", "Console meter", 7).to("players_act")
    assert game.do("Hack", "Rick 2", dice=[3]).told("terminal")


def test_the_gm_can_add_to_the_board_and_remove_from_it():
    add, remove = ("GM tools", "Board", "Add to"), ("GM tools", "Board", "Remove from")
    game = skirmish(0).do(*add, "Terminal", "Fridge", *add, "Chamber", "Oven")
    game.do(*add, "Objective", "the cake", "The Meeseeks", *remove, "Objective: the door")
    assert "Rick 1 hacks Fridge: 2/10" in game.do("Hack", "Rick 1", "Fridge", dice=[2]).screen
    assert game.tap(6).told("spawn") == ["Oven spawns Meeseeks #1, heading for the cake"]
    assert game.do(*remove, "Vat", "GM tools", "Figures", "Remove a", "Meeseeks").open == [True]
    assert game.summary["meeseeks"] == []


def test_the_gm_can_make_up_an_item_and_take_it_away():
    game = skirmish().do("GM tools", "Items", "Give", "Something else", "Plumb line", "Rick 2")
    assert "Rick 2 gets Plumb line" in game.screen
    game.do("GM tools", "Items", "Take an item", "Rick 2", "Plumb line")
    assert game.figure("Rick 2")["items"] == {"laser_pistol": 1}


def test_the_gm_can_show_a_clue_unlock_and_bring_someone_back():
    game = skirmish()
    assert "Try the mug." in game.do("GM tools", "Board", "Show a clue", "Try the mug.").screen
    assert game.do("GM tools", "Board", "Lock or", "Lock Switch").rule_against("Press")
    game.do("Reach an exit", "Rick 1", "GM tools", "Figures", "Bring back")
    assert not game.figure("Rick 1")["exited"]


def test_two_characters_cannot_share_a_name():
    game = skirmish().do("GM tools", "Figures", "Rename", "Rick 1")
    with pytest.raises(Refusal, match="already a rick 2"):
        game.do("rick 2")
    assert game.do("Sam").figure("Sam")


def test_real_dice_are_asked_for_one_by_one_and_nothing_happens_until_the_last():
    game = skirmish(1)
    game.set_rules(real_dice=True)
    game.do("Shoot", "Rick 1", "Up to 10")
    assert game.question[1:5] == ("number", "To hit: your D10? 0 lets the box roll", (), 0)
    with pytest.raises(Refusal, match="0 to 10"):
        game.do(11)
    assert (game.do(9).hp("#1"), game.events) == (12, [])
    assert game.do(7).hp("#1") == 5


def test_the_box_rolls_any_one_real_die_once_only():
    game = Game("quick", real_dice=True).tap().do(0, dice=[6]).do(2, 0, dice=[3])
    assert "So far: 6, 2, 3" in game.screen and "Objective (Meeseeks #1)" in game.question.text
    assert game.do(2).meters == [0, 2, 3]
    assert "the button" in game.told("spawn")[0]


def test_real_dice_give_the_same_game_as_the_same_results_from_the_box():
    real, box = Game(real_dice=True).tap().do(6, 1, 6, 3, 1), Game().tap(6, 1, 6, 3, 1)
    assert (real.match.state, real.events) == (box.match.state, box.events)


def test_real_dice_can_be_switched_off_in_mid_roll_and_going_back_still_does_nothing():
    game = Game("quick", real_dice=True).tap().do(4)
    game.set_rules(real_dice=False)
    assert game.copy().do(5, dice=[1]).meters == [4, 5, 1]
    assert (game.back().asking, game.summary["round"]) == (False, 0)


def test_real_dice_for_one_action_cover_its_blast_and_no_more():
    game = skirmish().give("Grenade", "Rick 1").do("GM tools", "Dice", "Use real dice once")
    assert game.do("Throw", "Up to", 12, 2, ["Meeseeks #1"], 9).hp("#1") == 3
    assert not game.do("Melee", "Rick 2", "Meeseeks #1", dice=[1]).asking


@pytest.mark.parametrize("mode", ["quick", "full"])
def test_a_roll_as_the_board_begins_can_be_a_real_one(mode):
    lab = board(on_start=[effect("damage", who="ricks", die=4)])
    assert "3 (D4: 3)" in Game(mode, [lab], real_dice=True).do(3).told("damage")[0]


@pytest.mark.parametrize("screen", ["240x240", "320x240", "480x320"])
def test_looking_up_a_crowd_shows_where_each_one_is_going(screen):
    with SimulatedTable("me-destroys", "full", chambers=8, screen=screen) as table:
        table.dice(*[6] * 8, *[1] * 7, 2, *[6] * 8, *[1] * 7, 3)
        while len(table.tap()["game"]["meeseeks"]) < 16:
            pass
        table.hold()
        pages = [text_of(choose(table, "Look up", "Meeseeks"))]
        while "Tap: Read on" in pages[-1]:
            pages.append(text_of(table.tap()))
    for line in ("#7 12 HP, to the exit", "#8 12 HP, to the button", "#16 12 HP, to the Ricks"):
        assert line in " ".join(pages)


def test_a_terminals_number_is_set_apart_from_its_meter():
    assert Game("quick").do("Hack").labels[0] == "Terminal 1: 0/10"


def test_a_real_die_with_no_purpose_is_named_once():
    game = Game("quick", real_dice=True).do("Roll a die", "D20")
    assert game.question.text == "Your D20? 0 lets the box roll"


def test_the_recap_counts_a_scenarios_own_enemy_as_spawned():
    game = Game("full", [board(on_start=[effect("add_character", "meeseeks")])])
    game.do("Wound", "Meeseeks #1", 12, "Look up", "Recap")
    assert "1 Meeseeks spawned\n1 destroyed" in game.screen


def test_a_number_that_is_left_alone_is_not_called_changed():
    assert "Rick 1: MV stays at 5" in skirmish(1).do(*NUMBER, "Rick 1", "MV", 5).screen
