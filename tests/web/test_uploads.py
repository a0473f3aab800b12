import errno
import os
from pathlib import Path
from urllib.parse import quote

import pytest

from companion.files.reading import BadFile
from companion.games.box_o_fun.packs import read_pack, read_pack_file
from companion.games.me_destroys import scenarios
from companion.ui.web import uploads
from tests.web.box import Box, eventually

BAD_PACK = b"deck,text\ndare,Hum\ndrae,Sing\n"


def saved(box):
    return sorted(path.name for path in box.data.glob("packs/*"))


def test_a_written_dare_is_dealt_in_the_next_game(tmp_path):
    with Box(tmp_path, settings={"cards.shipped": False}) as box:
        gm = box.client("gm")
        assert gm.post("/api/dares", {"text": "Hum like a fridge"}).status == 200
        gm.answer("new-game", "box-o-fun/quick")
        assert gm.answer("dare").json["panels"][0]["text"] == "Hum like a fridge"


def test_written_dares_stay_as_they_were_written(box, gm):
    dares = ["# 1 fan", '<b>"é"</b> \\n 🎲', "[[request]]", "=1+1", "deck,text"]
    for text in dares:
        assert gm.post("/api/dares", {"text": text}).status == 200
    refused = [gm.post("/api/dares", {"text": text}).status for text in ("=1+1", " ", "x" * 9000)]
    assert refused == [409, 422, 422]
    cards, problems = read_pack_file(box.data / "packs" / uploads.DARES_FILE)
    assert ([card["text"] for card in cards], problems) == (dares, [])


@pytest.mark.parametrize("name, data", [("a.csv", BAD_PACK), ("a.xlsx", b"PK"), ("a.txt", b"")])
def test_a_bad_pack_gets_the_messages_of_the_command_line(box, gm, name, data):
    reply = gm.post(f"/api/packs?name={name}", data)
    assert reply.status == 422
    assert reply.json["error"].splitlines() == [str(each) for each in read_pack(data, name)[1]]
    assert saved(box) == []


def test_a_scenario_is_checked_and_then_offered(gm):
    with pytest.raises(BadFile) as bad:
        scenarios.read_scenario(b"title = ", "mine.toml")
    assert gm.post("/api/scenarios?name=mine.toml", b"title = ").json["error"] == str(bad.value)

    shipped = min(Path(scenarios.__file__).parent.glob("*.toml")).read_bytes()
    assert gm.post("/api/scenarios?name=mine.toml", shipped).status == 200
    wanted = "me-destroys/quick/mine"
    eventually(lambda: wanted in [option["id"] for option in gm.prompt("new-game")["options"]])


def test_a_file_is_replaced_only_when_asked_and_can_be_removed(box, gm):
    first = "Hum a café song".encode("utf-16")
    assert gm.post("/api/packs?name=Party.txt", first).status == 200
    assert gm.post("/api/packs?name=party.txt", b"Sing").status == 409
    assert (box.data / "packs/Party.txt").read_bytes() == first
    assert gm.post("/api/packs?name=party.txt&replace=true", b"Sing").json["name"] == "Party.txt"
    assert (box.data / "packs/Party.txt").read_bytes() == b"Sing"
    assert gm.get("/api/packs").json["files"] == ["Party.txt"]
    assert gm.send("DELETE", "/api/packs?name=../packs/Party.txt").status == 404
    assert gm.send("DELETE", "/api/packs?name=Party.txt").status == 200
    assert saved(box) == []


def test_unusable_names_are_refused(box, gm):
    names = ["", "../a.txt", "a/b.txt", "a\\b.txt", ".a.txt", "a\0.txt", "a.py", "README.txt"]
    for name in [*names, "a" * 300 + ".txt"]:
        assert gm.post(f"/api/packs?name={quote(name)}", b"Sing").status == 422, name
    assert saved(box) == []


def test_the_number_of_files_is_bounded(monkeypatch, gm):
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    statuses = [gm.post(f"/api/packs?name={n}.txt&replace=true", b"Hum").status for n in "abca"]
    assert statuses == [200, 200, 507, 200]


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch, box, gm):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    gm.post("/api/packs?name=a.txt", b"Hum")
    monkeypatch.setattr(os, "fsync", full)
    reply = gm.post("/api/packs?name=a.txt&replace=true", b"Sing")
    assert reply.status == 507
    assert "No space left" in reply.json["error"]
    assert saved(box) == ["a.txt"]
    assert (box.data / "packs/a.txt").read_bytes() == b"Hum"
