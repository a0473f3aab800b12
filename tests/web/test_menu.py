import socket
import subprocess
import sys

import pytest

from companion.engine.setup import Setup
from companion.engine.view import QrCode, Text
from companion.table.inputs import Key
from companion.table.part import PartFault
from companion.ui.web.listener import listen
from tests.web.box import Box, eventually, free_port


def choose(box, *values):
    for value in values:
        box.do(box.table.answer, box.frame.view.prompts[0].id, value)
    return box.frame.view


def from_menu(box, *values):
    box.table.post(Key("menu"))
    return choose(box, "phones", *values)


def switched_off(data, port):
    return Box(data, Setup("box-o-fun"), {"phones.port": port}, loopback=False)


def test_phones_are_off_until_switched_on_and_stay_as_they_were_left(tmp_path):
    port = free_port()
    with switched_off(tmp_path, port) as box:
        assert box.do(box.phones.details) is None
        code, text = from_menu(box, "on").panels
        player = box.client("player")
        assert code == QrCode(f"http://127.0.0.1:{port}/#{player.token}")
        assert text.text.startswith(f"127.0.0.1:{port}\n")
        assert player.answer("summon").status == 200
    with switched_off(tmp_path, port) as box:
        with player.stream() as stream:
            assert stream.view()
            from_menu(box, "off")
        with pytest.raises(ConnectionRefusedError):
            player.view()
        choose(box, "on")
        assert player.view()["role"] == "player"
        from_menu(box, "off")
    with switched_off(tmp_path, port) as box:
        assert box.do(box.phones.details) is None


@pytest.mark.parametrize("role", ["gm", "player"])
def test_the_digits_on_the_box_let_a_typist_in(box, stranger, role):
    code, text = from_menu(box, role).panels
    token = box.client(role).token
    assert code.text.endswith(f"#{token}")
    assert stranger.post("/api/join", {"code": "1234"}).status == 401
    assert stranger.post("/api/join", {"code": text.text[-9:]}).json == {"token": token}
    assert token.encode() not in box.client("player").get("/api/view").body


def test_renewing_asks_first(box, gm):
    from_menu(box, "renew", "keep")
    assert gm.get("/api/view").status == 200
    from_menu(box, "renew", "renew")
    assert gm.get("/api/view").status == 401


def test_a_taken_port_is_reported_and_used_once_it_is_free(tmp_path):
    port = free_port()
    with switched_off(tmp_path, port) as box:
        with socket.create_server(("127.0.0.1", port)):
            from_menu(box, "on")
            problem = f"Port {port} is in use. Set another phones.port."
            assert box.frame.view.panels == (Text(problem, "warning"),)
        box.now += 60
        eventually(lambda: not box.frame.faults)
        assert box.client("gm").answer("summon").status == 200


def test_a_host_that_is_no_address_is_named():
    with pytest.raises(PartFault, match="'my box' is not an IPv4 address"):
        listen("my box", 0)


def test_nothing_heavy_is_imported_while_phones_are_off():
    program = """
import sys
from companion.testing import SimulatedTable
with SimulatedTable("box-o-fun") as table:
    table.tap()
assert "companion.app.phones" in sys.modules
print([name for name in ("aiohttp", "asyncio", "ifaddr") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
