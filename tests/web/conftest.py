import pytest

from companion.engine.setup import Setup
from tests.web.box import Box
from tests.web.room import CHROMIUM, Room, chromium


@pytest.fixture
def box(tmp_path):
    with Box(tmp_path, Setup("box-o-fun")) as running:
        yield running


@pytest.fixture
def gm(box):
    return box.client("gm")


@pytest.fixture
def player(box):
    return box.client("player")


@pytest.fixture
def stranger(box):
    return box.client(None)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def room(browser, tmp_path):
    with Room(browser, tmp_path) as opened:
        yield opened
    assert opened.errors == []
