import pytest

from companion.engine.setup import Setup
from tests.web.box import Box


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
