from companion.engine.prompts import ANYONE
from companion.games.box_o_fun.model.names import distinct_names
from companion.testing import SimulatedTable
from tests.box_o_fun.game import game_of
from tests.box_o_fun.table import answer, names


def named(game, *given):
    game.answer("starter", "names")
    for name in given:
        game.answer("name", name)
    return game


def test_set_up_asks_each_name_in_turn_and_any_phone_can_answer():
    game = game_of("scored", ask=True, phones=True)
    seats = {game.main.seat, game.prompt("guide").seat}
    seats |= {game.answer("players", 3).main.seat, game.prompt("recount").seat}
    seats |= {named(game, "Ann").main.seat}
    assert seats == {ANYONE} and "Ann" not in game.labels(game.main)
    game.tap().answer("name", "Rick")
    assert game.labels(game.main)[:3] == ["Ann", "Player 2", "Rick"]
    assert game.tap().view.title == "Ann"


def test_names_survive_back_and_a_change_in_the_number_of_players():
    game = named(game_of("scored", ask=True).answer("players", 3), "Ann", "Bo", "Cy")
    assert game.labels(game.answer("recount").answer("players", 2).main)[:2] == ["Ann", "Bo"]
    assert "Cy" in game.labels(named(game).main)
    game.answer("named").answer("recount").answer("players", 4)
    assert game.labels(game.main)[:4] == ["Ann", "Bo", "Cy", "Player 4"]


def test_names_survive_undo_a_new_game_and_a_restart_and_old_ones_are_offered(tmp_path):
    with SimulatedTable(data=tmp_path) as box:
        for press in (box.hold, box.tap, box.hold):
            press()
        for key, value in [("players", 2), ("starter", "names"), ("name", "Steve"), ("name", "Bo")]:
            answer(box, key, value)
        box.undo_action()
        assert box.undo_action()["prompts"][0]["text"] == "How many players?"
        assert names(answer(box, "players", 2)) == ["Steve", "Bo"]
        answer(box, "starter", "names")
        answer(box, "name", "Ann")
    with SimulatedTable("box-o-fun", "full", players=3, data=tmp_path) as box:
        assert names(box.state()) == ["Ann", "Bo", "Player 3"]
        offered = answer(box, "rename", "3")["prompts"][0]["options"]
        assert [option["label"] for option in offered[:2]] == ["Steve", "Rick"]


def test_nobody_is_seated_twice():
    assert distinct_names(["Ann", "Player 3", "ANN", ""]) == [
        "Ann", "Player 3", "Player 4", "Player 5",
    ]  # fmt: skip
