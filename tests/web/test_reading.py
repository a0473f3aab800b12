"""What a page shows cannot be taken for something else."""

import re

from playwright.sync_api import expect

from tests.web.room import PHONE, button, main, offering, tab, titled

SCORED = "--game box-o-fun --mode scored --players 2 --seed 4"
DESTROYS = "--game me-destroys --mode full --players 2 --seed 4"
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
_OUTLINE = "getComputedStyle(document.activeElement).outlineStyle"


def test_the_next_players_turn_is_not_ones_own_result(room):
    room.plug_in(SCORED)
    ada = room.seated(0, "Ada")
    button(ada, "Completed").tap()
    expect(ada.locator(".events li").first).to_have_text(re.compile("^Table Request for Player 2"))
    room.play_until(offering("did_it"))
    own = main(ada).locator("section", has_text="Your last result")
    expect(own.locator("li")).to_have_text([re.compile("^Ada completes")])


def test_the_final_scores_come_before_the_log(room):
    room.plug_in(SCORED)
    ada = room.seated(0, "Ada")
    room.play_until(lambda view: view["game"]["over"])
    expect(main(ada).locator(".trophy")).to_contain_text("wins")
    expect(main(ada).locator(".roster + .results")).to_be_attached()
    expect(main(ada)).not_to_contain_text("Your last result")


def test_only_a_keyboard_brings_a_focus_ring(room):
    room.plug_in(SCORED)
    ada = room.seated(0, "Ada")
    assert ada.evaluate("document.activeElement.tagName") == "BUTTON"
    assert ada.evaluate(_OUTLINE) == "none"
    ada.keyboard.press("Tab")
    assert ada.evaluate(_OUTLINE) == "solid"


def test_a_list_that_is_cut_off_says_so_until_its_end_is_in_sight(room):
    room.plug_in("--game me-destroys --seed 4")
    gm = room.phone("gm", NARROW)
    tab(gm, "Actions")
    button(gm, "More...").tap()
    expect(gm.locator(".asked[data-more]")).to_be_visible()
    gm.locator(".asked button").last.scroll_into_view_if_needed()
    expect(gm.locator(".asked:not([data-more])")).to_be_visible()


def test_a_player_has_one_shoot_button_before_and_after_acting(room):
    room.plug_in(DESTROYS)
    room.play_until(titled("Meeseeks act"))
    room.play_until(titled("Players act"))
    ada = room.seated(0, "Ada")
    shoot = button(ada, re.compile("^Shoot"))
    expect(shoot).to_have_text(["Shoot"])
    room.client("gm").answer("tools", "volley")
    room.play_until(lambda view: not view["title"].startswith("Volley"))
    expect(shoot).to_have_text([re.compile("no action left")])


def test_an_empty_roster_does_not_head_what_follows_it(room):
    room.plug_in(DESTROYS)
    expect(room.tv().locator(".compact").get_by_text("None")).to_be_visible()


def test_the_tv_has_room_for_results_beside_a_map(room):
    room.plug_in("--game me-destroys --mode auto --players 2 --seed 4")
    room.play_until(lambda view: view["title"].endswith("HP"))
    expect(room.tv().locator(".events li").nth(2)).to_be_in_viewport(ratio=1)
