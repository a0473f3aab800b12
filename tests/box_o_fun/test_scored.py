import pytest

from companion.engine.prompts import ANYONE, GM_ONLY, Refusal
from tests.box_o_fun.game import Game, dare, game_of, meeseeks, request


def scored(**more):
    return game_of("scored", **more)


def do_dare(game):
    return game.tap().tap()


def fail_and_pass(game):
    return game.tap().tap().hold()


@pytest.mark.parametrize(("players", "target"), [(2, 20), (3, 18), (4, 16), (5, 14), (6, 12)])
def test_reaching_the_target_wins_and_one_less_does_not(players, target):
    assert not scored(vp=3, players=players).arrange(vp=target - 4).hold().match.summary["over"]
    game = scored(vp=3, players=players).arrange(vp=target - 3).hold()
    assert game.match.summary["over"] and game.match.summary["winners"] == ["Player 1"]
    assert game.events[-1].cue == "win"


@pytest.mark.parametrize("players", [-1, 0, 1, 7])
def test_a_player_count_outside_two_to_six_is_refused(players):
    with pytest.raises(Refusal, match="2 to 6"):
        scored(players=players)


def test_set_up_asks_how_many_and_who_starts():
    game = scored(ask=True).answer("players", 4).answer("recount").answer("players", 3)
    game.choose("Player 3")
    turns = []
    for _ in range(4):
        turns.append((game.state["round"], game.view.title))
        fail_and_pass(game)
    assert turns == [(1, "Player 3"), (1, "Player 1"), (1, "Player 2"), (2, "Player 3")]
    assert game.match.summary["players"][0] == {"name": "Player 1", "hp": 5, "vp": 0}


def test_a_dare_is_worth_one_and_can_win():
    game = do_dare(scored(target_vp=1).tap().tap())
    assert game.match.summary["winners"] == ["Player 1"]


def test_running_out_of_time_is_left_to_the_table():
    game = scored().tap().tap().tap().time_up()
    assert game.view.lights.mode == "time_up"
    assert (game.player()["vp"], game.main.seat, game.held.seat) == (0, ANYONE, ANYONE)
    time_up = game.match
    assert (game.hold().player()["vp"], game.view.title) == (0, "Player 2")
    game.match = time_up
    assert (game.tap().player()["vp"], game.view.title) == (1, "Player 2")


@pytest.mark.parametrize(("verdict", "vp"), [("did_it", 1), ("failed", 0)])
def test_a_verdict_ends_a_running_timer(verdict, vp):
    game = scored().tap().tap().tap().answer(verdict)
    assert (game.timer, game.player()["vp"], game.view.title) == (None, vp, "Player 2")


def test_passing_costs_nothing_and_the_request_and_meeseeks_stay_in_view():
    game = fail_and_pass(fail_and_pass(scored(draws="reroll 2")))
    assert (game.player()["hp"], game.player()["vp"], game.kinds) == (5, 0, ["pass", "turn"])
    assert "reroll 2: re-roll 2" in game.shown
    assert "reroll 2: re-roll 2" in game.tap().shown
    game.arrange(effects=["flip", "reroll 2", ""])
    assert (
        "reroll 2: re-roll 2 dice · flip: flip a die" in game.shown and "Plain: I do" in game.shown
    )
    assert "Needs 1 2 3" in game.shown


def test_anger_starts_when_the_new_card_brings_the_count_to_the_vp():
    game = scored(vp=2).tap()
    assert game.events[0].mood == 0
    assert game.tap().kinds == ["incomplete", "dare"]
    fail_and_pass(game.hold()).tap()
    assert game.events[0].mood == 2
    assert game.tap(6, 5).kinds == ["incomplete", "anger", "dare"]
    assert game.player()["hp"] == 4 and len(game.row("Anger").dice) == 2


def test_the_dead_get_no_dare_and_no_turn_and_the_last_alive_wins():
    game = scored(vp=1, players=3).arrange(0, hp=1).arrange(2, hp=1).tap().tap(6)
    assert game.kinds == ["incomplete", "anger", "death"]
    game.tap().hold().hold()
    assert (game.view.title, game.state["round"]) == ("Player 2", 2)
    game.hold().tap().tap(6).hold().hold().tap().tap(6, 6)
    assert game.match.summary["winners"] == ["Player 2"]
    assert len(game.row("Anger: -2 HP").dice) == 2 and "Player 1 is out" not in game.shown
    assert "Player 3 is out" in game.shown


def test_with_no_elimination_a_knockout_plays_on():
    game = scored(vp=1, no_elimination=True).arrange(hp=1).tap().tap(6)
    assert "dare" not in game.kinds
    assert (game.player()["hp"], game.effects(), game.player()["request"]) == (1, [], None)
    assert game.tap().hold().view.title == "Player 1"


def test_heal_comes_before_the_dice_and_harm_only_if_they_fail():
    game = scored(draws="heal").arrange(hp=2, effects=["hurt 2"]).tap()
    assert game.player()["hp"] == 3
    helped = game.match
    assert game.hold().player()["hp"] == 4
    game.match = helped
    assert game.tap().player()["hp"] == 1


def test_at_full_health_the_heal_waits_for_the_harm():
    assert scored(draws="heal").arrange(effects=["hurt"]).tap().tap().player()["hp"] == 5


def test_harm_can_kill():
    game = scored(draws="hurt").arrange(hp=1).tap().tap()
    assert game.match.summary["winners"] == ["Player 2"]
    assert "Player 1 is out" in game.shown and "hurt: -1 HP" in game.shown


def test_a_kill_asks_only_when_there_is_a_choice_and_comes_before_anger():
    assert (scored(draws="kill").tap().tap().effects()) == []
    game = scored(vp=2, draws="kill").arrange(effects=["flip"]).tap().tap().tap()
    assert (game.kinds, game.effects()) == (["effect", "dare"], ["flip"])


def test_rage_and_shield_change_what_anger_does():
    assert scored(vp=2, draws="rage").arrange(effects=[""]).tap().tap(5, 4).player()["hp"] == 4
    game = scored(vp=2, draws="shield").arrange(effects=[""]).tap().tap(6, 6)
    assert game.player()["hp"] == 4
    assert [die.state for die in game.row("Anger: -1 HP").dice] == ["marked", "marked"]


def test_every_friend_brings_one_more_and_only_on_arrival():
    cards = [request(), meeseeks("friend", copies=3), meeseeks("flip"), dare()]
    arrivals = {tuple(Game("scored", cards, seed=seed).tap().effects()) for seed in range(300)}
    assert {("flip",), ("friend", "flip"), ("friend", "friend", "flip")} <= arrivals
    assert all(effects[-1] == "flip" and effects.count("flip") == 1 for effects in arrivals)
    assert scored().arrange(effects=["friend"]).tap().kinds == ["meeseeks"]


def test_printed_cards_need_only_the_vp_once():
    game = scored(request_deck="printed", meeseeks_deck="printed", dare_deck="printed")
    game.answer("request_vp", 2)
    assert game.tap().kinds == ["summon"]
    assert game.tap().kinds == ["incomplete", "no_card"]
    do_dare(game).answer("request_vp", 5).hold()
    assert "1 printed Meeseeks" in game.shown
    game.tap().tap(6, 1)
    assert [(p["hp"], p["vp"]) for p in game.match.summary["players"]] == [(4, 1), (5, 5)]


def test_with_no_meeseeks_left_the_draw_is_skipped():
    game = fail_and_pass(Game("scored", [request(), meeseeks("nothing", copies=1), dare()]))
    assert (game.tap().kinds, game.effects(1)) == (["no_card"], [])


def test_scored_dares_and_requests_are_recycled_and_keep_their_vp():
    game = Game("scored", [request(vp=2, copies=2), dare(copies=1)])
    for _ in range(4):
        assert "dare" in game.tap().tap().kinds
        do_dare(game)
    for _ in range(4):
        game.hold()
    assert [player["vp"] for player in game.match.summary["players"]] == [6, 6]
    assert not any(player["borrowed"] for player in game.state["players"])


def test_a_deck_of_one_request_serves_everyone():
    game = fail_and_pass(Game("scored", [request("4+4", copies=1)]))
    assert game.player(1)["request"] == game.player(0)["request"] == 0


def test_the_target_is_fixed_at_the_start():
    game = scored(vp=3).change(target_vp=2).hold()
    assert (game.state["target"], game.phase) == (20, "start")


def test_the_winner_gets_a_recap_and_a_rematch_that_the_lowest_score_starts():
    game = scored(vp=9, players=3, target_vp=9).answer("rename", "1").answer("name:1", "Ann")
    game.answer("drop_out", "2").hold()
    assert "Ann wins!" in game.shown and "1 Request, 0 Dares" in game.shown
    assert game.hold().view.panels[0].items[2].text == "Player 3: 0 Meeseeks\n0 Requests, 0 Dares"
    summary = game.tap().tap().match.summary
    assert [(p["name"], p["vp"]) for p in summary["players"]] == [("Ann", 0), ("Player 3", 0)]
    assert (summary["over"], summary["winners"], game.view.title) == (False, [], "Player 3")


def correct(game, seat, what, amount):
    return game.answer("correct", seat).answer("what", what).answer("amount", amount)


def test_a_correction_leaves_the_turn_where_it_was():
    game = scored().tap().tap().tap()
    correct(correct(correct(game, "2", "vp", 7), "1", "hp", 2), "1", "meeseeks", 3)
    assert (game.phase, game.timer, len(game.player()["meeseeks"])) == ("timing", 30, 3)
    assert [(p["hp"], p["vp"]) for p in game.match.summary["players"]] == [(2, 0), (5, 7)]


def test_a_correction_can_win_and_take_a_win_back():
    game = correct(scored().tap().tap().tap(), "2", "vp", 20)
    assert (game.match.summary["winners"], game.timer) == (["Player 2"], None)
    assert not correct(game, "2", "vp", 19).match.summary["over"]
    assert correct(game, "1", "hp", 0).match.summary["over"]
    with pytest.raises(Refusal, match="left alive"):
        correct(game, "2", "hp", 0)
    assert not correct(game.answer("close"), "1", "hp", 3).match.summary["over"]


def test_dropping_out_in_mid_dare_stops_the_timer_and_moves_on():
    game = scored(players=3).tap().tap().tap().answer("drop_out", "1")
    assert (game.view.title, game.timer, game.effects()) == ("Player 2", None, [])
    assert game.answer("drop_out", "3").match.summary["winners"] == ["Player 2"]


def test_the_end_of_the_timer_shows_over_an_open_errand():
    assert scored().tap().tap().tap().answer("scores").time_up().view.lights.mode == "time_up"


def test_phones_get_seats_and_their_own_prompts():
    game = scored(phones=True, draws="flip").tap().answer("name:2", " Zoë ")
    first, second = game.view.phone.seats
    assert (first.id, second.name) == ("1", "Zoë")
    assert all(words in repr(first.panels) for words in ("5 HP", "Roll 1+2+3", "I do: flip"))
    seats = {prompt.key: prompt.seat for prompt in game.view.prompts}
    assert (seats["complete"], seats["name:2"], seats["correct"]) == ("1", "2", GM_ONLY)
    with pytest.raises(Refusal, match="already called"):
        game.answer("name:1", "ZOË")
    assert scored().view.phone.seats == ()
