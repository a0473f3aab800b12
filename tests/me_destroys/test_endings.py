import pytest

from companion.games.me_destroys.scenarios import load_scenario
from tests.me_destroys.games import Game, board, effect, item, objective, skirmish

BOARD = ("GM tools", "Board")


def test_the_first_shipped_board_played_to_victory_and_on_into_the_second():
    game = Game("full", load_scenario("campaign", [])["boards"])
    assert game.figure("Rick 1")["items"] == {"laser_pistol": 1, "regenerest": 1}

    game.tap(6, 2, 1, 90).tap().do("Move", "Up to 4", "Reach a route marker").tap()
    game.do("Shoot", "Rick 1", "Up to 20", dice=[9, 5]).tap()
    game.do("Move", "Rick 1", "Up to 5", "Take cover", "Rick 2").tap()
    game.do("Hack", "Rick 1", dice=[4]).do("Shoot", "Rick 2", "Up to 20", dice=[3, 8])
    assert game.hp("Rick 1", "#1") == (15, 4)

    game.tap(1, 4, 3, 5, 1).tap().tap().do("Melee", "Meeseeks #2", "Rick 2", dice=[7]).tap().tap()
    game.do("Hack", "Rick 1", dice=[3]).do("Press", "Rick 2", "Fuse box", dice=[2])
    assert (game.open, game.hp("Rick 2", "#2"), game.figure("#1")) == (
        [False, False],
        (11, 7),
        None,
    )

    game.to("players_act").do("Shoot", "Rick 1", "Up to 10", dice=[5, 2])
    game.do("Press", "Rick 2", "Snack machine")
    game.to("players_act").do("Throw", "Up to 20", ["Meeseeks #2"], dice=[12, 2, 1])
    game.do("Heal with an item", "Rick 1", "Rick 2")
    game.to("players_act").do("Melee", "Rick 2", dice=[2])
    assert "Declare victory" not in game.labels
    assert "Board clear" in game.do("Press", "Rick 1", "Lift call").screen

    assert "Declare victory" not in game.do("Reach an exit", "Rick 1", "Lift").labels
    game.do("Reach an exit", "Lift", "Declare victory")
    assert (game.summary["result"], game.summary["over"]) == ("victory", False)
    for line in ("5 rounds", "2 Meeseeks spawned", "2 destroyed", "2 of 2 shots", "1 terminal"):
        assert line in game.screen
    assert (game.tap().summary["board"], game.hp("Rick 1", "Rick 2")) == (2, (15, 20))
    assert game.figure("Rick 2")["items"]["shaken_cola"] == 1
    assert not game.figure("Rick 1")["exited"]


def test_an_open_board_played_to_defeat_although_morty_lives():
    game = Game(ask=True).do(2, 1, 2).tap(6, 6, 1, 3).tap()
    game.do("Meeseeks escapes", "Meeseeks #1", dice=[8]).tap()
    game.do("Shoot", "Rick 1", "Up to 10", dice=[7, 6]).tap().tap(50)
    game.do("Flatter", "Rick 1", dice=[2]).do("Shoot", "Rick 2", "Over 30", dice=[8])
    assert (game.hp("Rick 1", "Rick 2"), game.summary["over"]) == ((0, 7), False)

    game.tap(1, 1).tap().tap().do("Melee", "Rick 2", dice=[7])
    assert (game.summary["result"], game.summary["over"], game.hp("Morty")) == ("defeat", True, 25)
    assert all(line in game.screen for line in ("Every Rick is down", "2 deaths", "1 escaped"))
    assert [event.cue for event in game.events][-1] == "lose"
    assert "2 rounds" in game.tap().screen and game.summary["over"]


def test_a_rick_who_has_exited_is_not_down():
    assert not skirmish().do("Reach an exit", "Rick 1", "Wound", "Rick 2", 20).summary["over"]


def test_victory_names_each_thing_that_it_still_needs_and_waits_for_the_gm():
    lab = board(objectives=[objective("Get the key", pursued=False)])
    game = skirmish(1, boards=[lab]).do("GM tools", "Close or reopen")
    for needs, answers in [
        ("every chamber closed", ("GM tools", "Close or reopen")),
        ("every hostile Meeseeks gone", ("Wound", "Meeseeks", 12)),
        ("Get the key", (*BOARD, "Mark objective")),
    ]:
        assert needs in game.copy().do(*BOARD).rule_against("Declare victory")
        game.do(*answers)
    assert not game.to("players_act").summary["over"]
    assert game.do("Declare victory").summary["over"]


def defeated():
    return skirmish(players=1).give("Grenade", "Rick 1").do("Wound", "Rick 1", 20)


def test_the_gm_can_overrule_a_defeat_until_the_ricks_are_all_down_again():
    game = defeated().do("Overrule: play on").to("players_move").to("players_move").do("Respawn")
    assert not game.summary["over"]
    assert game.do("Wound", "Rick 1", 20).summary["over"]


def test_a_lost_board_can_be_played_again_from_its_start():
    game = defeated().do("Play this board again")
    assert (game.summary["round"], game.summary["meeseeks"], game.hp("Rick 1")) == (0, [], 20)


@pytest.mark.parametrize(("lives", "party"), [(0, (13, 20)), (1, (13,))])
def test_survivors_carry_over_and_the_dead_return_new_if_they_have_a_life(lives, party):
    first = board(items=[item("Key", "plain")], on_start=[effect("give_item", "key", amount=1)])
    game = skirmish(0, boards=[first, board()], lives=lives).afflict("Poison", "Rick 1")
    game.do("Wound", "Rick 1", 7, "Wound", "Rick 2", 20, "Declare victory").tap().to("players_act")
    assert tuple(c["hp"] for c in game.summary["characters"]) == party
    assert "Laser pistol, Key" in game.screen


def test_the_gms_changes_and_lasting_modifiers_carry_over():
    game = skirmish(0, boards=[board(), board()]).afflict("Legless", "Rick 1")
    game.do("GM tools", "Change a number", "Rick 1", "MV", 9, "Declare victory").tap()
    assert "at most 7 cm" in game.to("players_move").do("Move", "Rick 1").rule_against("Further")


def test_a_recruit_carries_over_and_its_number_is_not_given_again():
    game = skirmish(1, boards=[board(objectives=[]), board()])
    game.do("Recruit", "Rick 1", "Play it", "Declare victory").tap().spawn()
    assert game.figure("#1")["kind"] == "meeseeks"
    assert [meeseeks["name"] for meeseeks in game.summary["meeseeks"]] == ["Meeseeks #2"]
