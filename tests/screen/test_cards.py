"""Every shipped card, at every size."""

import pytest

from companion.engine.view import Card, DiceRow, Die, Hourglass
from companion.games.box_o_fun.packs import load_cards
from tests.screen.samples import SIZES, frame_of
from tests.screen.viewer import Viewer, assert_legible, least_size_showing

CARDS, _ = load_cards((), (), True)
SLOTS = DiceRow("Needs", (Die(None, state="wanted"),) * 5)


def panels_for(card):
    face = Card(card["deck"], card["title"], card["text"])
    if card["deck"] == "request":
        return face._replace(badge=f"{card['vp']} VP"), SLOTS
    return (face, Hourglass(30)) if card["deck"] == "dare" else (face,)


@pytest.mark.parametrize("size", SIZES)
def test_each_card_is_whole_on_one_page_in_large_type(size):
    assert len(CARDS) >= 145
    viewer = Viewer(size)
    for card in CARDS:
        viewer.show(frame_of(*panels_for(card), tap="Start timer", hold="Pass", guarded=True))
        marks = viewer.screen.marks
        assert_legible(marks, size)
        assert "Tap: Start timer" in viewer.lines, card
        assert card["text"] in " ".join(viewer.lines)
        for words in (card["title"], card["text"]):
            assert least_size_showing(words, [marks]) >= (16 if size == (240, 240) else 18), card
