from contextlib import closing

import pytest

from companion.app.simulated import harness_of
from companion.storage.journal import Journal
from companion.table.menu.games import saved_games_dialog
from companion.testing import SimulatedTable
from companion.text.saving import decode


def with_games(folder, count):
    """Copies of one game, a day apart."""
    SimulatedTable("me-destroys", data=folder).close()
    with closing(Journal(folder)) as journal:
        [game], material, step = journal.games(), decode(journal.material(1)), journal.step(1, 0)
        journal.update(game)  # which readies the log
        journal.database._connection.execute("PRAGMA synchronous = OFF")
        for number in range(2, count + 1):
            played = f"{2000 + number // 336}-{number // 28 % 12 + 1:02}-{number % 28 + 1:02}T12:00"
            copy = game._replace(id=number, revision=number, played=played)
            journal.begin(copy, material, step, [], ())
    return folder


def presses_to_each(page, presses=0, cursor=0):
    prompt = page.view().prompts[0]
    for place, option in enumerate(prompt.options[cursor:]):
        if option.id.isdigit():
            yield int(option.id), presses + place + 1
        else:
            yield from presses_to_each(page.answer("list", option.id), presses + place + 1)


@pytest.mark.parametrize("count", [2, 7, 12, 13, 43, 1001])
def test_the_menu_reaches_every_game_in_order_and_in_few_presses(tmp_path, count):
    with SimulatedTable(data=with_games(tmp_path, count)) as box:
        page = saved_games_dialog(harness_of(box).table.session)
        reached = dict(presses_to_each(page, cursor=1))
    assert list(reached) == list(range(count - 1, 0, -1))
    assert reached[count - 1] == 1 and max(reached.values()) <= 27


def test_the_oldest_of_1001_games_is_resumed_from_the_menu(tmp_path):
    with SimulatedTable(data=with_games(tmp_path, 1001)) as box:
        box.long()
        for wanted in ("saved-games", "from-870", "from-978", "from-996", "1", "resume"):
            reply = box.answer(box.state()["prompts"][0]["id"], wanted)
            assert reply["ok"], reply
        assert harness_of(box).table.session.play.saved.id == 1
