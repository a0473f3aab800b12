from companion.engine.prompts import ANYONE
from companion.engine.view import Hourglass
from tests.box_o_fun.game import Game, dare, meeseeks


def test_a_tap_summons_and_shows_a_card():
    game = Game("quick", ask=True).tap()
    (event,) = game.events
    card = game.view.panels[0]
    assert (event.kind, event.cue, card.style) == ("meeseeks", "summon", "meeseeks")
    assert card.text in event.text
    assert game.main.guard and game.main.seat == game.held.seat == ANYONE
    assert game.match.summary == {"over": False}


def test_fifty_taps_and_sixty_holds_deal_every_card():
    game = Game("quick")
    assert len({game.tap().events[0].text for _ in range(50)}) == 50
    dares = set()
    for _ in range(60):
        dares.add(game.hold().events[0].text)
        assert game.kinds == ["dare"]
        game.hold()
    assert len(dares) == 60


def test_a_dare_is_read_timed_and_cleared():
    game = Game("quick", [dare("Moo")], timer_seconds=45).hold()
    assert (game.events[0].speech, game.timer) == ("Moo", None)
    assert Hourglass(45) in game.view.panels
    assert game.tap().timer == 45
    game.change(timer_seconds=10).time_up()
    assert game.kinds == ["time_up"] and game.view.lights.mode == "time_up"
    assert Hourglass(45, ended=True) in game.view.panels
    assert game.tap().phase == "idle"
    assert game.kinds == ["timer"] and game.view.lights.mode == "idle"


def test_a_tap_stops_the_timer_and_a_hold_passes():
    game = Game("quick").hold().tap().tap()
    assert (game.phase, game.timer) == ("idle", None)
    assert game.hold().hold().kinds == ["pass"]
    assert game.time_up().kinds == []


def test_printed_decks_only_summon_and_time():
    game = Game("quick", meeseeks_deck="printed", dare_deck="printed").tap()
    assert [(event.kind, event.cue) for event in game.events] == [("summon", "summon")]
    assert (game.hold().timer, game.kinds) == (30, ["timer"])


def test_the_mood_worsens_until_a_dare():
    game = Game("quick", [meeseeks("nothing"), dare()])
    assert [game.tap().events[0].mood for _ in range(5)] == [0, 1, 2, 3, 3]
    assert game.hold().hold().tap().events[0].mood == 0


def test_tags_are_left_out_from_the_next_dare_on():
    game = Game("quick", [dare("Shout", "loud"), dare("Wave", "standing")]).hold().hold()

    def dealt():
        texts = set()
        for _ in range(40):
            texts.add(game.hold().events[0].text)
            game.hold()
        return texts

    game.change(leave_out_tags=["LOUD"])
    assert dealt() == {"Wave"}
    game.change(leave_out_tags=[])
    assert dealt() == {"Wave", "Shout"}
    game.change(leave_out_tags=["loud", "standing"]).hold()
    assert game.kinds == ["no_card"] and "make one up" in game.shown
    assert game.tap().timer == 30


def test_how_to_play_returns_to_the_same_card():
    game = Game("quick").tap()
    before = game.view
    game.answer("guide")
    for page in range(1, 12):
        assert game.view.status == f"{page}/11"
        game.tap()
    assert game.view == before
