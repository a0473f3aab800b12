"""What the box proposes, and how few presses it takes to think otherwise."""

import pytest

from companion.engine.prompts import Refusal
from companion.games.me_destroys.actions.auto import turns
from companion.testing import SimulatedTable
from tests.me_destroys.games import Game
from tests.me_destroys.maps import changed, place, proposal, staged
from tests.me_destroys.test_random_play import CAMPAIGN


def to_move(party, meeseeks, **options):
    return staged(party, meeseeks, "players_move", **options)


def with_a_runner(party, phase="players_act", hp=12):
    game = staged(party, [((21, 7), "hunt"), ((35, 21), "flee")], phase)
    return changed(changed(game, "m1", hp=1), "m2", markers_passed=2, hp=hp)


def test_the_runner_at_the_exit_is_shot_before_an_easier_kill():
    assert proposal(with_a_runner([(21, 1)])) == "Shoot #2: 40%"


def test_a_job_waits_for_a_runner_only_if_a_shot_could_well_stop_it():
    def at_the_bell(hp):
        game = with_a_runner([(37, 25)], hp=hp)
        return proposal(changed(game, "c1", bound="place:bell"))

    assert at_the_bell(12) == "Press Bell"
    assert at_the_bell(3) == "Shoot #2: 80% (3 HP)"


def test_a_blow_names_its_damage_so_that_the_die_is_not_taken_for_a_square():
    game = changed(staged([(21, 1)], [((21, 3), "hunt")]), "c1", items={})
    assert proposal(game) == "Hit #1: D6 damage"


def test_later_moves_allow_for_what_the_earlier_ones_will_hit():
    crowd = [((21, 9), "hunt"), ((25, 11), "hunt")]
    game = changed(to_move([(21, 1), (23, 1), (3, 1)], crowd), "m1", hp=1)
    assert proposal(game) == "Stay: shoot #1, 80%"
    assert "shoot #2" in proposal(game.tap())


def test_the_list_says_what_each_plan_buys():
    game = to_move([(29, 5)], [((31, 15), "hunt")])
    assert proposal(game) == "To M2: reach Console in 6 rounds"
    assert game.labels == [
        "Stay: shoot #1, 60%", "Cover at P4: shoot #1, 70%", "Close on #1: shoot #1, 40%",
        "Goals", "More...",
    ]  # fmt: skip
    assert game.question.options[0].id == "stay"


def rows(reply):
    return "\n".join(reply["screen"])


def test_presses_to_stay_to_any_plan_to_the_goals_and_back():
    setup = {"scenario": "campaign:1", "players": 1, "seed": 1, "screen": "800x480"}
    with SimulatedTable("me-destroys", "auto", **setup) as table:
        while (start := table.wait(2))["game"]["phase"] != "players_move":
            table.tap()
        rick = start["game"]["characters"][0]["at"]

        def presses(count):
            table.hold()
            for _ in range(count - 2):
                table.tap()
            return table.hold()

        stayed = presses(2)["game"]
        assert (stayed["phase"], stayed["characters"][0]["at"]) == ("players_act", rick)
        table.undo_action()
        assert presses(4)["game"]["characters"][0]["at"] != rick
        table.undo_action()
        assert "To do: Call the lift" in rows(presses(5))
        table.wait(2)
        table.tap()
        assert presses(6)["prompts"][0]["kind"] == "confirm"
        assert "Elsewhere..." in [it["label"] for it in presses(7)["prompts"][0]["options"]]


def test_set_up_says_what_wins_and_what_loses():
    screen = Game("auto", CAMPAIGN, players=3).screen
    assert "Call the lift" in screen and "Close every chamber" in screen
    assert "every Rick is down at once" in screen and "D10+5" in screen


def test_the_meeseeks_hold_their_fire_in_the_first_round():
    game = Game("auto", CAMPAIGN[2:], players=1, difficulty="hard")
    events = game.accept_until(lambda: game.summary["phase"] == "players_move")
    assert not {"shot", "melee", "escape"} & {event.kind for event in events}


def test_one_tap_finishes_a_safe_board_from_its_far_side():
    game = to_move([(3, 27), (1, 1)], [], top="require_exit = true")
    game.do("GM tools", "Close or reopen", key="tools")
    assert game.tap().summary["result"] == "victory"
    assert game.summary["round"] == 10  # nine legs, the first of them in round 2


def test_leaving_early_asks_first_and_back_leaves_the_figure_where_it_was():
    game = to_move([(37, 21)], []).do([39, 21])
    assert game.question.text == "Leave the board for good?"
    game.answer("back", True)
    assert place(game, "Rick 1") == (37, 21)


def test_a_point_means_the_square_that_it_falls_in():
    assert place(to_move([(21, 1)], []).do([22.1, 3.9]), "Rick 1") == (23, 3)
    with pytest.raises(Refusal, match="off the board"):
        to_move([(21, 1)], []).do([21, -0.5])


@pytest.mark.parametrize("seed", range(6))
def test_no_blunders_in_whole_games(seed):
    game = Game("auto", CAMPAIGN[seed % 3 :][:1], players=3, morties=1, seed=seed)
    shots = 0
    while not game.summary["result"]:
        turn = turns.current(game.match.rules.world(game.match.state))
        if turn and turn.is_move:
            planner = turn.moves
            move, still = planner.with_act(planner.proposal), planner.with_act(planner.stay).act
            is_a_job = str(move.to).startswith("place:")
            if still and still.kind == "shoot" and still.percent >= 60 and not is_a_job:
                assert move.act and move.act.percent > 20
        elif turn and turn.acts[0].kind == "shoot":
            promised, *others = turn.acts
            assert promised.stops_a_runner or not any(it.stops_a_runner for it in others)
            if turn.unit["profile"] == "rick":
                hits = sum(hits_with(game.copy(), face) for face in range(1, 11))
                assert hits * 10 == promised.percent
                shots += 1
        game.answer("next", True, None)
    assert shots > 3


def hits_with(game, face):
    game.step("next", True, [face])
    return any(event.kind == "damage" for event in game.events)


def test_a_proposal_does_not_depend_on_the_dice_to_come():
    games = [to_move([(21, 1), (25, 1)], [((21, 15), "hunt")], seed=seed) for seed in range(5)]
    assert len({(proposal(game), *game.labels) for game in games}) == 1
