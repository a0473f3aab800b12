"""map.js on a page of its own, with no box behind it."""

from pathlib import Path

import pytest

import companion.ui.web
from companion.ui.web.wire import _plain
from tests.screen.test_map import FIGHT
from tests.web.room import chromium

STATIC = Path(companion.ui.web.__file__).parent / "static"
SHOW = """async (board) => {
  const { patch } = await import("/dom.js");
  const { boardMap } = await import("/map.js");
  patch(document.body, [boardMap(board, (point) => (window.pointed = point))]);
}"""


def serve(route):
    name = route.request.url.rpartition("/")[2]
    if name:
        route.fulfill(path=STATIC / name)
    else:
        route.fulfill(body="<body></body>", content_type="text/html")


def test_a_phone_lists_the_squares_and_turns_a_touch_into_centimetres():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 700})
        page.route("**/*", serve)
        page.goto("http://127.0.0.1/")
        page.evaluate(SHOW, _plain(FIGHT))
        lists = page.locator("li").all_inner_texts()
        page.locator("g[transform]", has_text="3").click(force=True)
        pointed = page.evaluate("window.pointed")
    assert lists[:3] == ["Players: Rick 1 K3", "Enemies: #3 F7", "Moves: F9 to F7"]
    assert pointed == pytest.approx([11, 13], abs=0.3)
