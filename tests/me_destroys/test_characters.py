import pytest

from companion.engine.prompts import Refusal
from companion.games.me_destroys.model.scenario import CHARACTERS
from tests.me_destroys.games import Game, board, objective, skirmish

FIGURES = ("GM tools", "Figures")


@pytest.mark.parametrize(
    ("kind", "stats"),
    [
        ("rick", (20, 5, 1, 6, 10, 3, ["laser_pistol"])),
        ("morty", (25, 7, 1, 6, 4, 2, [])),
        ("meeseeks", (12, 4, 1, 10, 0, 2, ["handgun"])),
    ],
)
def test_the_printed_stats(kind, stats):
    keys = ("hp", "move", "actions", "melee", "hack", "slots", "items")
    assert tuple(CHARACTERS[kind][key] for key in keys) == stats


def test_without_asking_it_starts_with_two_ricks_or_one_for_each_player():
    assert [c["name"] for c in Game().summary["characters"]] == ["Rick 1", "Rick 2"]
    assert len(Game(players=8).summary["characters"]) == 8
    for players in (0, 13):
        with pytest.raises(Refusal, match="1 to 12 players"):
            Game(players=players)


def test_set_up_asks_for_ricks_morties_and_chambers_and_can_go_back():
    game = Game(ask=True)
    assert [prompt.key for prompt in game.view.prompts] == ["ricks"]
    game.do(4).back().do(1, 2, 5)
    assert [c["name"] for c in game.summary["characters"]] == ["Rick 1", "Morty", "Morty 2"]
    assert len(game.meters) == 5
    assert not Game("full", [board()], ask=True).do(2, 0).asking


def test_a_player_can_join_in_mid_game_and_take_several_characters():
    game = skirmish().do(*FIGURES, "Add a character", "Morty", "Player 2: Rick 2")
    assert game.do("Melee", "Morty", "Meeseeks #1", dice=[6]).hp("#1") == 6
    assert "Player 2: Rick 2, Morty" in game.do(*FIGURES, "Change who plays", "Rick 1").labels
    assert game.do("Player 2").told("gm") == ["Player 2 now plays Rick 1"]


def test_the_party_has_a_ceiling():
    game = Game(players=12).join("Rick").join("Rick").join("Rick").join("Rick")
    assert "at most 16 characters" in game.do(*FIGURES, "Add a character").screen


def test_only_a_dead_characters_player_may_leave():
    game = skirmish().do("Wound", "Rick 1", 20, *FIGURES, "A player leaves")
    assert "only when their character is dead" in game.rule_against("Rick 2")
    assert game.do("Rick 1").figure("Rick 1") is None


def test_a_stack_takes_one_slot_up_to_its_limit_and_each_weapon_takes_one():
    game = skirmish().give("Grenade", "Rick 1", 3).give("Regenerest", "Rick 1", 5)
    game.give("Laser pistol", "Rick 2").give("Laser pistol", "Rick 2")
    for wanted, who, rule in [
        ("Grenade", "Rick 1", "Grenade is limited to 3 for each character."),
        ("Regenerest", "Rick 1", "Regenerest is limited to 5 for each character."),
        ("Portal gun", "Rick 1", "Rick 1 has no free item slot, out of 3."),
        ("Grenade", "Rick 2", "Rick 2 has no free item slot, out of 3."),
    ]:
        assert game.copy().do("GM tools", "Items", "Give", wanted).rule_against(who) == rule


def test_handing_over_an_item_is_free_and_a_recharge_goes_with_the_gun():
    game = skirmish().give("Portal gun", "Rick 1").do("Fire the", "In play", dice=[1, 1, 1])
    game.to("players_move").do("Hand over", "Rick 1", "Portal gun").tap()
    assert game.figure("Rick 2")["items"] == {"laser_pistol": 1, "portal_gun": 1}
    assert "until round 6" in game.rule_against("Fire the portal")
    assert not game.do("Shoot").rule_against("Rick 1")


@pytest.mark.parametrize(
    ("dies_in", "returns_in"), [("meeseeks_act", 2), ("players_move", 3), ("players_act", 3)]
)
def test_the_dead_miss_one_whole_players_phase(dies_in, returns_in):
    game = skirmish(1, dies_in).do("Wound", "Rick 1", 20)
    assert "lay the figure on its side" in game.told("death")[0]
    while "Respawn" not in game.to("players_move").labels:
        assert "Rick 1" not in game.copy().tap().do("Melee", dice=None).told("melee")[0]
    assert game.summary["round"] == returns_in
    assert "Take Rick 1's body off" in game.screen and "Rick 1 may respawn" in game.screen


def test_a_respawn_has_default_stats_and_loadout():
    game = skirmish(1, "meeseeks_act").give("Grenade", "Rick 1").afflict("Poison", "Rick 1")
    game.do("GM tools", "Change a number", "Rick 1", "Full HP", 30, "Wound", "Rick 1", 20)
    game.to("players_move").to("players_move").do("Respawn").to("players_move")
    assert (game.hp("Rick 1"), game.figure("Rick 1")["items"]) == (20, {"laser_pistol": 1})


def test_lives_can_be_limited():
    game = skirmish(1, "meeseeks_act", lives=2).do("Wound", "Rick 1", 20)
    game.to("players_move").to("players_move").do("Respawn", "Wound", "Rick 1", 20)
    assert "no lives left" in game.to("players_move").to("players_move").screen
    assert game.do(*FIGURES, "Respawn").rule_against("Rick 1") == "Rick 1 has no lives left."


def with_morty(*items, d100=2):
    game = skirmish(2, "players_move").join("Morty")
    for name in items:
        game.give(name, "Morty")
    return game.tap(d100)


def test_morty_has_no_weapon():
    assert with_morty().do("Shoot").rule_against("Morty") == "Morty has no weapon."


def test_mortys_second_action_lasts_one_round_and_a_miss_keeps_the_first():
    punch = ("Melee", "Morty", "Meeseeks #1")
    game = with_morty(d100=66).do(*punch, dice=[1]).do(*punch, dice=[1])
    assert "no action left" in game.copy().do("Melee").rule_against("Morty")
    assert "no action left" in game.to("players_act").do(*punch, "Melee", dice=[1]).rule_against(
        "Morty"
    )


def test_a_fumbled_grenade_is_spent_and_the_blast_is_offered_on_morty():
    game = with_morty("Grenade").do("Throw", "Up to", dice=[1])
    assert (game.question.text, game.question.default) == ("Who is within 3 cm of Morty?", [])
    assert game.do(["Rick 2", "Morty"], dice=[4, 9]).hp("Rick 1", "Rick 2", "Morty") == (20, 16, 16)
    assert game.figure("Morty")["items"] == {}
    assert "no action left" in game.do("Melee").rule_against("Morty")


def test_a_fumbled_gun_hits_the_ricks_that_the_gm_picks():
    shot = ("Shoot", "Morty", "Meeseeks #1", "Up to 10")
    game = with_morty("Handgun").do(*shot, ["Rick 1"], dice=[1, 5])
    assert game.hp("Rick 1", "Rick 2", "#1") == (15, 20, 12)
    assert with_morty("Handgun").do(*shot, dice=[2, 3, 5]).hp("#1") == 7


def test_a_fumbled_portal_gun_opens_no_portal_and_must_recharge():
    game = with_morty("Portal gun").do("Fire the portal", ["Rick 2"], dice=[1])
    assert "Rick 2 drops through" in game.screen
    assert "Step through a portal" not in game.labels
    assert "recharging" in game.to("players_act").rule_against("Fire the portal")


def test_flattery_can_kill():
    game = with_morty().do("Wound", "Rick 2", 17).do("Flatter", "Rick 2", dice=[3])
    assert game.hp("Rick 2") == 0


def with_a_wanderer():
    return skirmish().do(*FIGURES, "Redirect", "Meeseeks #2", "No purpose")


def test_only_a_purposeless_meeseeks_can_be_recruited():
    assert "Recruit a Meeseeks" not in skirmish().labels
    game = with_a_wanderer().do("Recruit", "Rick 1")
    assert game.rule_against("Meeseeks #1") == "Only a purposeless Meeseeks can be recruited."


def recruited():
    return with_a_wanderer().do("Recruit", "Rick 1", "Meeseeks #2", "Play it")


def test_a_recruit_costs_an_action_acts_with_the_players_and_never_hacks():
    game = recruited()
    assert "no action left" in game.copy().do("Melee").rule_against("Rick 1")
    assert game.copy().do("Hack").rule_against("Meeseeks #2") == "Meeseeks #2 has no hack die."
    assert game.do("Melee", "Meeseeks #2", dice=[10]).hp("#1") == 2


def test_a_recruit_never_respawns_does_no_escape_damage_and_does_not_block_victory():
    assert recruited().do("Wound", "Meeseeks #2", 12).figure("#2") is None
    assert recruited().do("Reach an exit", "Meeseeks #2").hp("Rick 1", "Rick 2") == (20, 20)
    assert recruited().do("Wound", "Meeseeks #1", 12, "Declare victory").summary["over"]


def test_a_meeseeks_on_an_errand_vanishes_when_it_is_done():
    game = with_a_wanderer().do("Recruit", "Rick 2", "Meeseeks #2", "Send it", "Find my keys")
    assert "Find my keys" in game.to("players_move").screen
    assert game.do(*FIGURES, "An errand is done").figure("#2") is None


@pytest.mark.parametrize(
    ("face", "phase", "answers", "label", "rule"),
    [
        (1, "meeseeks_act", (), "Shoot", "Meeseeks #1 cannot shoot: Armless."),
        (1, "meeseeks_act", (), "Press", "Meeseeks #1 is armless, and cannot press a button."),
        (2, "meeseeks_move", ("Move",), "Further", "Meeseeks #1 moves at most 2 cm a round."),
    ],
)
def test_an_incomplete_meeseeks_has_its_handicap(face, phase, answers, label, rule):
    game = Game("full", [board(incomplete_percent=100)]).do(*FIGURES, "Spawn", dice=[face])
    assert game.to(phase).do(*answers).rule_against(label) == rule


def test_an_eyeless_meeseeks_aims_badly():
    game = Game("full", [board(incomplete_percent=100)]).do(*FIGURES, "Spawn", dice=[3])
    assert "-3 (Eyeless)" in game.to("meeseeks_act").do("Shoot", "Rick 1").screen


def test_meeseeks_follow_their_route_markers_in_order():
    lab = board(
        objectives=[objective("the door", route="hall")], routes=[{"id": "hall", "markers": [4, 2]}]
    )
    game = skirmish(2, "meeseeks_move", boards=[lab])
    assert "#1, #2: 4 cm to marker 4, then the door" in game.screen
    game.do("Reach a route marker", "Meeseeks #1").to("meeseeks_move")
    assert "#1 4 cm to marker 2, then the door" in game.screen
    assert "On to its objective" in game.do("Reach a route marker", "Meeseeks #1").screen


def test_when_its_objective_is_done_a_meeseeks_rolls_for_another_or_wanders():
    game = (
        Game(chambers=1).tap(6, 1).do("GM tools", "Board", "Mark objective", "The exit", dice=[2])
    )
    assert game.figure("#1")["objective"] == "rick"
    game = skirmish(1).do("GM tools", "Board", "Mark objective")
    assert game.figure("#1")["objective"] is None
