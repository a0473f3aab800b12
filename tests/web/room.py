"""The real daemon in a process of its own, and phones in headless Chromium."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import combinations, product

from playwright.sync_api import expect, sync_playwright

from tests.web.box import PATIENCE, Client, eventually, free_port

# The first is the same engine without the browser around it, and opens a page far sooner.
_BUILDS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _BUILDS)), None)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1280, "height": 720}}
BOXES = "all => all.map((it) => it.getBoundingClientRect().toJSON())"

_FRAME_MS = 16
_SETTLED = "state.inTouch && !state.sending.length"
_ON_SCREEN = """(map, [x, y]) => {
    const at = new DOMPoint(x, -y).matrixTransform(map.getScreenCTM());
    return [at.x, at.y];
}"""
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


class Room:
    def __init__(self, browser, folder):
        self._browser = browser
        self._pages = []
        self._daemon = None
        self.errors = []
        self.data = folder / "data"
        self._config = folder / "settings.toml"
        self._config.write_text(
            f'[phones]\nenabled = true\nhost = "127.0.0.1"\nport = {free_port()}\n'
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for page in self._pages:
            page.context.close()
        self.unplug()

    def configure(self, lines):
        self._config.write_text(self._config.read_text() + lines)

    def plug_in(self, options=""):
        places = ["--data", self.data, "--config", self._config]
        self._daemon = subprocess.Popen(
            [sys.executable, "-m", "companion", "script", *places, *options.split()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.details = self.command("state")["phones"]

    def unplug(self):
        if self._daemon:
            with self._daemon:
                self._daemon.kill()
            self._daemon = None

    def command(self, line):
        print(line, file=self._daemon.stdin, flush=True)
        reply = json.loads(self._daemon.stdout.readline())
        assert reply["ok"], reply["error"]
        return reply

    def client(self, role):
        return Client(self.details["url"], self.details[f"{role}_token"])

    def phone(self, role, device=PHONE, frozen=False, **options):
        """A `frozen` phone's clock moves only when the test moves it."""
        page = self._browser.new_context(**device, reduced_motion="reduce", **options).new_page()
        self._pages.append(page)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_blocked)
        if frozen:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        page.goto(self.link(role))
        return page

    def link(self, role):
        return f"{self.details['url']}/" + ("#" + self.details[f"{role}_token"] if role else "")

    def caught_up(self, *pages):
        """Wait until each page has the newest view, and has nothing on its way to the box."""
        for page in pages:
            known = f"import('/state.js').then(({{ state }}) => {_SETTLED} && state.view?.number)"
            eventually(
                lambda p=page, k=known: p.evaluate(k) == self.client("player").view()["number"]
            )

    def later(self, ms, *pages):
        """Let frozen phones draw the newest view, and then let this long pass on them."""
        self.caught_up(*pages)
        for page in pages:
            page.clock.run_for(_FRAME_MS + ms)

    def play_until(self, reached):
        """Give the suggested answers, as the GM."""
        gm = self.client("gm")
        while not reached(view := gm.view()):
            prompt = view["prompts"][0]
            offered = (it["id"] for it in prompt["options"] if "disabled" not in it)
            assert gm.answer(prompt, prompt.get("default", next(offered, True))).status == 200

    def seated(self, seat, name=None, device=PHONE, frozen=False):
        page = self.phone("player", device, frozen)
        if frozen:
            self.later(1000, page)
        page.locator(".seats button").nth(seat).tap()
        expect(button(page, "Skip")).to_be_visible()
        if frozen:
            self.later(1000, page)
        if name:
            page.get_by_role("textbox").fill(name)
            page.keyboard.press("Enter")
        else:
            button(page, "Skip").tap()
        expect(page.get_by_text(f"You: {name or ''}")).to_be_visible()
        if frozen:
            self.later(1000, page)
        return page

    def tv(self):
        page = self.phone("player", TV)
        expect(page.get_by_role("banner")).to_be_visible()
        if button(page, "More").count():
            button(page, "More").click()
        button(page, "Watch on a TV").click()
        return page

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def main(page):
    return page.get_by_role("main")


def tab(page, name):
    button(page.get_by_role("navigation"), name).tap()


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def clashes(labels, figures):
    """The pairs of boxes in which a label covers a figure or another label."""

    def overlap(one, other):
        return all(
            min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 1
            for at, size in (("x", "width"), ("y", "height"))
        )

    return [it for it in (*combinations(labels, 2), *product(labels, figures)) if overlap(*it)]


def on_screen(page, at):
    return page.locator(".pointable:not([data-settling]) svg").evaluate(_ON_SCREEN, at)


def touch(page, at):
    page.touchscreen.tap(*on_screen(page, at))


def own_map(room, seat=0):
    return room.client("player").view()["seats"][seat]["panels"][0]


def titled(title):
    return lambda view: view["title"] == title


def offering(key):
    return lambda view: view["prompts"][0]["key"] == key
