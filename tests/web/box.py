"""A real table with phones on, in a thread of its own, and a plain HTTP client for it."""

import json
import socket
import threading
import time
from concurrent.futures import Future
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from companion.app.phones import attach
from companion.app.wiring import open_table
from companion.engine.settings import Values
from companion.settings.box_paths import BoxPaths
from companion.settings.schema import ALL
from companion.table.inputs import Call, Quit

PATIENCE = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, url, token):
        self.address = urlsplit(url).hostname, urlsplit(url).port
        self.token = token

    def open(self, method, path, body=None, language=None, **headers):
        if language:
            path += ("&" if "?" in path else "?") + urlencode({"language": language})
        if self.token is not None:
            headers.setdefault("Authorization", f"Bearer {self.token}")
        connection = HTTPConnection(*self.address, timeout=PATIENCE)
        connection.request(method, path, json.dumps(body) if type(body) is dict else body, headers)
        return connection

    def send(self, method, path, body=None, **headers):
        connection = self.open(method, path, body, **headers)
        try:
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, body, **headers):
        return self.send("POST", path, body, **headers)

    def view(self):
        return self.get("/api/view").json

    def prompt(self, key):
        return next(prompt for prompt in self.view()["prompts"] if prompt["key"] == key)

    def answer(self, prompt, value=True):
        prompt = self.prompt(prompt) if isinstance(prompt, str) else prompt
        return self.post("/api/answer", {"prompt": prompt["id"], "value": value})

    def stream(self):
        return Stream(self.open("GET", "/api/stream"))


class Stream:
    def __init__(self, connection):
        self._connection = connection
        self.response = connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.response.close()
        self._connection.close()

    def message(self):
        """The next one, or None once the stream has ended."""
        while line := self.response.readline():
            if line.strip():
                return json.loads(line.removeprefix(b"data: "))
        return None

    def view(self):
        while (message := self.message()) and "prompts" not in message:
            pass
        return message


class Box:
    def __init__(self, data, setup=None, settings=None, loopback=True):
        self.now = 0.0
        self.data = data
        ready = Future()

        def run():
            try:
                places = BoxPaths(data)
                values = Values(ALL, settings)
                self.table = open_table(places, values, lambda: self.now, setup, seed=1)
                self.phones = attach(self.table, places, loopback, never_public=True)()
            except Exception as error:
                ready.set_exception(error)
                return
            ready.set_result(None)
            self.table.run()
            self.table.close()

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        ready.result(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.table.post(Quit())
        self._thread.join(PATIENCE)

    def do(self, function, *arguments):
        result = Future()

        def run():
            try:
                result.set_result(function(*arguments))
            except Exception as error:
                result.set_exception(error)

        self.table.post(Call(run))
        return result.result(PATIENCE)

    @property
    def frame(self):
        return self.do(lambda: self.table.frame)

    def client(self, role):
        details = self.do(self.phones.details)
        return Client(details["url"], details[f"{role}_token"] if role else None)
