"""Real presses on the simulated box, page turns included."""

import pytest

from companion.testing import SimulatedTable


def whose_turn(reply):
    return [event["text"] for event in reply["events"] if event["kind"] == "turn"]


def scored_table(tmp_path, request_deck="box", **arguments):
    config = tmp_path / "settings.toml"
    config.write_text(f'[box_o_fun]\ntimer_seconds = 1\nrequest_deck = "{request_deck}"\n')
    return SimulatedTable("box-o-fun", "scored", config=config, seed=2, **arguments)


def presses_to_fail(table):
    """The presses of a failed turn whose Dare runs its full time, and whether it had a list."""
    asked = False
    for presses in range(1, 12):
        listed = table.state()["prompts"][0]["kind"] != "confirm"
        asked |= listed
        reply = table.hold() if listed else table.tap()
        if whose_turn(reply) or reply["game"]["over"]:
            return presses, asked
        if reply["timer"]:
            table.wait(1)
    raise AssertionError("the turn did not end")


@pytest.mark.parametrize("screen", ["240x240", "320x240", "480x320"])
def test_a_turn_takes_two_presses_to_succeed_and_at_most_five_to_fail(tmp_path, screen):
    with scored_table(tmp_path, players=3, screen=screen) as table:
        assert whose_turn(table.hold())[-1] == "Round 1: Player 2's turn"
        table.tap()
        assert whose_turn(table.hold()) == ["Round 1: Player 3's turn"]
        turns = [presses_to_fail(table) for _ in range(12)]
        counts = [presses for presses, asked in turns if not asked]
        assert min(counts) == 4 and max(counts) <= 5
        assert min(player["hp"] for player in table.state()["game"]["players"]) < 5


def test_a_card_is_three_presses_from_first_boot():
    with SimulatedTable() as table:
        table.hold()
        table.hold()
        assert [event["kind"] for event in table.tap()["events"]] == ["meeseeks"]


def test_whoever_skips_the_names_starts_a_scored_game_in_five_presses():
    with SimulatedTable() as table:
        replies = [press() for press in (table.hold, table.tap, table.hold, table.hold, table.hold)]
        assert whose_turn(replies[-1]) == ["Round 1: Player 1's turn"]


@pytest.mark.parametrize("screen", ["320x240", "480x320"])
@pytest.mark.parametrize("seed", [0, 1])
def test_a_whole_scored_game_needs_no_press_but_its_answers(screen, seed):
    """Every fourth turn completes its Request in two presses, and the others take four."""
    with SimulatedTable("box-o-fun", "scored", players=3, seed=seed, screen=screen) as table:
        reply, turn = table.state(), 1
        while not reply["game"]["over"]:
            assert "Tap: Read on" not in reply["screen"]
            asked = reply["prompts"][0]
            done = turn % 4 == 0 and asked["text"] == "Still not done"
            reply = table.hold() if done or asked["kind"] != "confirm" else table.tap()
            assert reply["events"], "a press did nothing"
            turn += len(whose_turn(reply))


def test_a_printed_request_adds_only_the_choice_of_its_vp(tmp_path):
    with scored_table(tmp_path, "printed") as table:
        table.hold()
        assert table.hold()["game"]["players"][0]["vp"] == 2
        assert presses_to_fail(table) == (5, True)


def test_a_full_game_is_played_to_its_end_on_the_button():
    with SimulatedTable("box-o-fun", "full", players=2, seed=3) as table:
        reply = table.state()
        for _ in range(400):
            reply = table.tap() if reply["prompts"][0]["kind"] == "confirm" else table.hold()
            assert reply["ok"]
            if reply["game"]["over"]:
                break
        (winner,) = reply["game"]["winners"]
        assert f"{winner} wins!" in " ".join(reply["screen"])


@pytest.mark.parametrize("seconds", [0, 30])
@pytest.mark.parametrize("vp", [1, 9], ids=["after anger", "calm"])
@pytest.mark.parametrize("mode", ["quick", "scored", "full"])
def test_a_long_dare_is_read_before_the_timer_and_not_again(tmp_path, mode, vp, seconds):
    pack, config = tmp_path / "long.csv", tmp_path / "settings.toml"
    rows = ["deck,text,vp,needs,effect", f"request,Hard,{vp},666666,", "meeseeks,Idle,,,nothing"]
    pack.write_text("\n".join([*rows, f"dare,{'Hop twice. ' * 35}Bow."]))
    config.write_text("[cards]\nshipped = false")
    with SimulatedTable("box-o-fun", mode, packs=[pack], config=config, screen="320x240") as table:
        reply = table.hold() if mode == "quick" else table.tap()
        while reply["prompts"][0]["text"] != "Start timer":
            reply = table.tap()
        read = reply["screen"]
        assert "Tap: Read on" in read
        while "Tap: Read on" in reply["screen"]:
            reply = table.tap()
            read = read + reply["screen"]
        assert "Bow." in " ".join(read) and reply["timer"] is None
        assert table.tap()["timer"]["running"]
        asked = table.wait(seconds)["prompts"][0]
        assert f"Tap: {asked['text']}" in table.state()["screen"]
        reply = table.tap()
        assert reply["timer"] is None and reply["prompts"][0]["text"] != asked["text"]
