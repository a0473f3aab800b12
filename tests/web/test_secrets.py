import json
import random
from contextlib import closing, suppress

import pytest

from companion.app.wiring import open_table
from companion.engine.events import Event
from companion.engine.prompts import ANYONE, Prompt, Refusal
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.engine.view import PhoneExtras, QrCode, Roster, Row, Seat, Shortcut, Text, View
from companion.games.me_destroys.scenarios import load_scenario
from companion.games.registry import GAMES
from companion.settings.box_paths import BoxPaths
from companion.settings.schema import ALL
from companion.ui.web.access import Phone
from companion.ui.web.feed import Feed
from companion.ui.web.wire import view_json

SEED = 918273645546372819
STEPS = 400


def strings_in(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from strings_in(item)


def test_each_kind_of_secret_is_for_the_gm_alone():
    roster = Roster("", (Row("open row", 1, 1, shortcuts=(Shortcut("secret tap", "k", 1),)),))
    view = View(
        "",
        (Text("secret panel"),),
        (Prompt("a", "confirm", "secret prompt"), Prompt("b", "confirm", "open ask", seat=ANYONE)),
        secret=True,
        phone=PhoneExtras((roster,), (Text("secret note"),), (Seat("1", "open seat", (roster,)),)),
    )
    events = [Event("", "secret event", secret=True), Event("", "open event")]

    def sent(role, shown, start):
        texts = strings_in(view_json(role, shown, events))
        return {text for text in texts if text.startswith(start)}

    assert len(sent("gm", view, "secret")) == 5
    assert len(sent("player", view, "open")) == 4
    assert sent("player", view, "secret") == set()
    opened = view._replace(panels=(roster, QrCode("secret code")), secret=False)
    assert sent("player", opened, "secret") == set()


def any_answer(prompt, chance):
    ids = [option.id for option in prompt.options if not option.disabled]
    if prompt.kind == "one":
        return chance.choice(ids or [""])
    if prompt.kind == "several":
        return chance.sample(ids, min(len(ids), chance.randint(prompt.min, prompt.max)))
    if prompt.kind == "number":
        return chance.randint(prompt.min, prompt.max)
    return "Jo" if prompt.kind == "text" else True


def random_play(data, setup):
    """Each frame of a game played at random, with what a player and the GM are sent of it."""
    chance = random.Random(1)
    with closing(open_table(BoxPaths(data), Values(ALL), lambda: 0.0, setup, seed=SEED)) as table:
        table.want_phone_views(True)
        table.pump()
        feed = Feed(table.frame)
        for _ in range(STEPS):
            feed.take(table.frame)
            player, gm = (json.loads(feed.latest.body(Phone(role), 0)) for role in ("player", "gm"))
            yield table, player, gm
            offered = table.frame.phones.seen_by(Phone("gm"), is_gm=True).prompts
            prompts = [each for each in offered if each.key != "new-game"]
            prompt = chance.choice([chance.choice(prompts), *prompts[:2]])
            # The notes lie deep in the tools, where chance alone would seldom go.
            notes = any(option.id.endswith("notes") for option in prompt.options)
            options = [each for each in prompt.options if not notes or each.id.endswith("notes")]
            with suppress(Refusal):
                value = any_answer(prompt._replace(options=options), chance)
                table.answer_offered(prompt, value, Phone("gm"))


def assert_only_a_players_share(table, player):
    assert str(SEED) not in json.dumps(player)
    assert '"prompt_key"' not in json.dumps(player)
    assert player["gm"] == []
    assert all(prompt["seat"] for prompt in player["prompts"])


@pytest.mark.parametrize("mode", GAMES["me-destroys"].modes)
def test_no_note_reaches_a_player(tmp_path, mode):
    notes = [board["notes"] for board in load_scenario("campaign", ())["boards"]]
    lines = [line for note in notes for line in note.split("\n")]
    secret_pages = 0
    for table, player, gm in random_play(tmp_path, Setup("me-destroys", mode, scenario="campaign")):
        assert_only_a_players_share(table, player)
        assert any(set(note.split("\n")) <= set(strings_in(gm)) for note in notes)
        told = "\n".join(strings_in(player))
        assert not [line for line in lines if line[:40] in told]
        secret_pages += gm["secret"]
        assert not player["secret"]
    assert secret_pages


@pytest.mark.parametrize("mode", GAMES["box-o-fun"].modes)
def test_no_card_reaches_a_phone_before_it_is_drawn(tmp_path, mode):
    undrawn = None
    for table, player, gm in random_play(tmp_path, Setup("box-o-fun", mode, players=3)):
        assert_only_a_players_share(table, player)
        if undrawn is None:
            cards = table.session.play.material["cards"]
            undrawn = {card["text"] for card in cards}
        logged = "\n".join(event.text for event in table.frame.events)
        undrawn = {text for text in undrawn if text not in logged}
        told = "\n".join(strings_in([player, gm]))
        assert not [text for text in undrawn if text in told]
    assert 0 < len(undrawn) < len(cards)
