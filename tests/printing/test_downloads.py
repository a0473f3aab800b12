import os
import sys
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.engine.setup import Setup
from companion.ui.web import command, pdf_maker
from tests.printing.reading import Pdf, needs_poppler
from tests.web.box import Box, eventually
from tests.web.room import CHROMIUM, Room, button, chromium

pytestmark = needs_poppler


@pytest.fixture
def box(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    with Box(tmp_path / "data", Setup("box-o-fun")) as running:
        yield running
    assert list((tmp_path / "tmp").iterdir()) == []


@pytest.fixture
def slow_child(tmp_path, monkeypatch):
    """In place of the command, a child that never ends. The result waits for its pid."""
    file = tmp_path / "pid"
    code = f"import os, time; print(os.getpid(), file=open({str(file)!r}, 'w')); time.sleep(60)"
    monkeypatch.setattr(command, "PYTHON", (sys.executable, "-c", code))
    return lambda: int(eventually(lambda: file.exists() and file.read_text()))


@pytest.fixture
def prompt_child(monkeypatch):
    """At the lowest priority, a busy test machine would starve it."""
    monkeypatch.setattr(command, "NICENESS", 0)


def pdf_of(reply, folder):
    assert (reply.status, reply.headers["Content-Type"]) == (200, "application/pdf")
    (folder / "got.pdf").write_bytes(reply.body)
    return Pdf(folder / "got.pdf")


def test_the_kit_is_of_ones_own_scenario_with_the_rules_in_force(box, prompt_child, tmp_path):
    gm = box.client("gm")
    (box.data / "scenarios").mkdir(exist_ok=True)
    (box.data / "scenarios/mine.toml").write_text('notes = "A secret"\n[[chamber]]\nname = "Oven"')
    assert {"name": "mine", "title": "mine"} in gm.get("/api/prints").json["scenarios"]
    box.do(box.table.remember, "me_destroys.lives", 4)
    pdf = pdf_of(gm.get("/api/kit.pdf?scenario=mine&gm=false&board=false&paper=letter"), tmp_path)
    assert "Oven" in pdf.text
    assert "4 lives" in pdf.text
    assert "A secret" not in pdf.text
    assert pdf.greys(1, 1).shape == (280, 216)


def test_the_loose_kit_reserves_and_backs_are_offered(box, prompt_child, tmp_path):
    gm = box.client("gm")
    choices = {
        c["name"]: c for it in gm.get("/api/prints").json["printables"] for c in it["choices"]
    }
    assert "loose pieces" in dict(choices["scenario"]["options"])["random"]
    assert [choices[name]["ticked"] for name in ("gm", "reserves", "backs")] == [True, False, False]
    pdf = pdf_of(gm.get("/api/kit.pdf?scenario=random&reserves=true&board=false"), tmp_path)
    assert "Long wall" in pdf.text and "Meeseeks #31" in pdf.text
    gm.post("/api/packs?name=a.txt", b"Hop")
    assert len(pdf_of(gm.get("/api/cards.pdf?pack=a&backs=true"), tmp_path).pages) == 2


def test_what_cannot_be_printed_is_explained(box, prompt_child):
    gm = box.client("gm")
    for query in ("kit.pdf?scenario=../mine.toml", "kit.pdf?paper=a3", "cards.pdf?deck=jokers"):
        assert gm.get(f"/api/{query}").status == 400
    for route in ("prints", "kit.pdf", "cards.pdf"):
        assert box.client("player").get(f"/api/{route}").status == 403
    (box.data / "packs").mkdir(exist_ok=True)
    (box.data / "packs" / "bad.csv").write_text("deck,text\ndrae,Sing\n")
    reply = gm.get("/api/cards.pdf")
    assert reply.status == 422
    assert "bad.csv, line 2" in reply.json["error"]


@pytest.mark.linux
def test_the_game_goes_on_beside_one_humble_child_that_ends_with_its_request(box, slow_child):
    gm = box.client("gm")
    waiting = gm.open("GET", "/api/kit.pdf")
    pid = slow_child()
    eventually(lambda: Path(f"/proc/{pid}/oom_score_adj").read_text() == "1000\n")
    assert os.getpriority(os.PRIO_PROCESS, pid) == 19
    assert gm.answer("dare").status == 200
    assert gm.get("/api/cards.pdf").status == 429
    waiting.close()
    eventually(lambda: not Path(f"/proc/{pid}").exists())


def test_a_child_that_takes_too_long_is_ended(box, slow_child, monkeypatch):
    monkeypatch.setattr(pdf_maker, "PRINT_SECONDS", 0)
    for _ in range(2):
        assert box.client("gm").get("/api/cards.pdf").status == 503


@pytest.mark.browser
@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_the_gm_downloads_both_in_a_browser(tmp_path):
    with chromium() as browser, Room(browser, tmp_path) as room:
        room.plug_in("--game box-o-fun")
        gm = room.phone("gm")
        button(gm, "Host").tap()
        gm.get_by_label("Me Destroys kit").select_option("campaign:2")
        gm.get_by_label("Box o' Fun cards").select_option("mat")
        for what, text, name in (
            ("kit", "Lost Property", "me-destroys-campaign-2-kit-letter.pdf"),
            ("cards", "Your turn", "box-o-fun-mat-cards-letter.pdf"),
        ):
            with gm.expect_download(timeout=pdf_maker.PRINT_SECONDS * 1000) as download:
                button(gm, f"Download the {what}").tap()
            assert download.value.suggested_filename == name
            assert text in Pdf(download.value.path()).text
            expect(gm.get_by_text(f"Downloaded {name}.")).to_be_visible()
    assert room.errors == []


def test_the_cards_follow_the_packs_that_are_in_or_are_of_one_pack(box, prompt_child, tmp_path):
    gm = box.client("gm")
    gm.post("/api/packs?name=a.txt", b"{player} hops\n#TRUTH\nWhy me")
    gm.post("/api/packs?name=a.csv", b"Sip wine")
    box.do(box.table.remember, "box_o_fun.leave_out_packs", ["Shipped cards", "a.csv"])
    cards = ("The current player hops", "Why me", "Sip wine", "Your turn")
    for query, wanted in (("deck=dare", cards[0]), ("pack=a.csv", "Sip wine")):
        reply = gm.get(f"/api/cards.pdf?{query}")
        assert [card for card in cards if card in pdf_of(reply, tmp_path).text] == [wanted]
    assert reply.headers["Content-Disposition"].endswith("box-o-fun-a-csv-cards-a4.pdf")


@pytest.mark.linux
def test_no_request_of_a_page_waits_for_a_pdf(box, slow_child):
    gm = box.client("gm")
    started = gm.post("/api/cards.pdf", None)
    job, pid = f"/api/prints/job?id={started.json['job']}", slow_child()
    assert (started.status, gm.get(job).status) == (202, 202)
    assert gm.post("/api/cards.pdf", None).json == started.json
    assert gm.post("/api/kit.pdf", None).status == 429
    assert (gm.send("DELETE", job).status, gm.get(job).status) == (200, 404)
    eventually(lambda: not Path(f"/proc/{pid}").exists() and not [*box.data.parent.glob("tmp/*")])
