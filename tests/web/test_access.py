import logging
import socket
from types import SimpleNamespace

import pytest

from companion.ui.web.access import CODE_SECONDS, CODE_TRIES, Access, Tokens
from companion.ui.web.addresses import addresses_of
from companion.ui.web.origin import foreign
from tests.web.box import Box, Client

SHARED_ROUTES = [
    "GET /api/view",
    "GET /api/stream",
    "POST /api/answer",
    "GET /api/log",
    "POST /api/seat",
]
GM_ROUTES = [
    "GET /api/games",
    "POST /api/resume",
    "GET /api/settings",
    "POST /api/settings",
    "POST /api/renew",
    "GET /api/log.txt",
    "POST /api/dares",
    *(f"GET /api/{name}" for name in ("prints", "kit.pdf", "cards.pdf")),
    *(f"{m} /api/{s}" for m in ("GET", "POST", "DELETE") for s in ("packs", "scenarios")),
]


def test_every_route_needs_a_token(gm, stranger):
    wrong = ["", "Bearer", "Bearer é", f"Bearer {gm.token}x", f"Basic {gm.token}", gm.token]
    for route in SHARED_ROUTES + GM_ROUTES:
        assert stranger.send(*route.split()).status == 401, route
        for header in wrong:
            assert stranger.send(*route.split(), Authorization=header).status == 401, route
    assert stranger.get(f"/api/view?token={gm.token}").status == 401


def test_the_routes_of_the_gm_refuse_a_player(player):
    assert {player.send(*route.split()).status for route in GM_ROUTES} == {403}


def test_unknown_routes_and_methods(gm):
    assert gm.get("/api/nothing").status == 404
    assert gm.get("/../access.py").status == 404
    for route, allowed in [
        ("GET /api/answer", "POST"),
        ("GET /api/join", "POST"),
        ("POST /api/stream", "GET"),
    ]:
        reply = gm.send(*route.split())
        assert (reply.status, reply.headers["Allow"]) == (405, allowed)


def test_tokens_survive_a_restart_and_differ_between_boxes(tmp_path):
    def tokens(name):
        with Box(tmp_path / name) as box:
            return {box.client("gm").token, box.client("player").token}

    first = tokens("one")
    assert tokens("one") == first
    assert len(first | tokens("two")) == 4


def test_renewing_shuts_out_old_tokens_and_their_streams(tmp_path):
    with Box(tmp_path) as box:
        gm, player = box.client("gm"), box.client("player")
        with player.stream() as stream:
            assert stream.view()
            box.do(box.phones.renew)
            assert stream.view() is None
        assert [gm.get("/api/view").status, player.get("/api/view").status] == [401, 401]
        renewed = box.client("gm").token
    with Box(tmp_path) as box:
        assert Client(box.do(box.phones.details)["url"], renewed).view()["role"] == "gm"


def test_another_sites_page_cannot_act(gm):
    body = {"prompt": gm.prompt("summon")["id"], "value": True}
    for headers in ({"Origin": "http://site.example"}, {"Origin": "null"}, {"Host": "a.example"}):
        assert gm.post("/api/answer", body, **headers).status == 403
    preflight = gm.send("OPTIONS", "/api/answer", Origin="http://site.example")
    assert "Access-Control-Allow-Origin" not in preflight.headers
    assert gm.post("/api/answer", body, Origin="http://{}:{}".format(*gm.address)).status == 200


@pytest.mark.parametrize("host", ["10.42.0.1:8137", "meeseeks", "Meeseeks.local:8137", "pi.lan"])
def test_home_names_are_welcome(host):
    assert not foreign(host, f"http://{host}")
    assert foreign(host, f"http://{host}1")


@pytest.mark.parametrize("host", ["", "a.example", "10.0.0.1.a.example", "pi.local.a.example:80"])
def test_public_names_are_not(host):
    assert foreign(host, f"http://{host}")


def test_the_page_is_open_to_all_but_locked_down(stranger):
    reply = stranger.get("/")
    assert reply.status == 200
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]
    assert reply.headers["Referrer-Policy"] == "no-referrer"


def test_no_token_is_logged(gm, caplog):
    caplog.set_level(logging.DEBUG)
    gm.view()
    with socket.create_connection(gm.address) as raw:
        raw.sendall(f"GET /api/view HTTP/1.1\r\nAuthorization : {gm.token}\r\n\r\n".encode())
        assert b" 400 " in raw.recv(100)
    assert gm.token not in caplog.text


def test_a_typed_code_gives_its_own_role_until_it_runs_out():
    now = [0.0]
    access = Access(Tokens("g", "p"), lambda: now[0])
    assert access.redeem("") is None
    access.open_code("player")
    code = access.code("player")
    assert access.code("gm") is None
    assert access.redeem(f" {code[:4]}-{code[4:]} ") == access.redeem(code) == "p"
    now[0] = CODE_SECONDS
    assert access.redeem(code) is None


def test_guessing_or_renewing_ends_a_typed_code():
    access = Access(Tokens("g", "p"))
    access.open_code("gm")
    code = access.code("gm")
    for _ in range(CODE_TRIES - 1):
        assert access.redeem("wrong") is None
    assert access.redeem(code) == "g"
    access.redeem("wrong")
    assert access.redeem(code) is None

    access.open_code("gm")
    code = access.code("gm")
    access.renew(Tokens("G", "P"))
    assert access.redeem(code) is None


def test_addresses_put_wifi_first_and_leave_out_what_a_phone_cannot_reach(monkeypatch):
    interfaces = {
        "lo": ["127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "eth0": ["192.168.1.9", ("fe80::1", 0, 2)],
        "eth1": ["169.254.3.4"],
        "wlan0": ["192.168.1.20"],
    }
    adapters = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in interfaces.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert addresses_of("0.0.0.0") == ["192.168.1.20", "192.168.1.9", "169.254.3.4"]
    assert addresses_of("192.168.1.9") == ["192.168.1.9"]
