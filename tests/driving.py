"""Ways to drive the box that several test folders share."""

import json
import subprocess
import sys

from companion.app.simulated import harness_of

MEESEEKS = [sys.executable, "-m", "companion"]


def text_of(reply):
    return " ".join(reply["screen"])


def kinds(reply):
    return [event["kind"] for event in reply["events"]]


def labels(reply):
    return [option["label"] for option in reply["prompts"][0]["options"]]


def choose(table, *beginnings):
    """With the button alone, choose the row that starts with each text in turn."""
    for beginning in beginnings:
        for _ in range(60):
            controls = harness_of(table).table.frame.controls
            if controls.rows[controls.cursor].label.startswith(beginning):
                break
            table.tap()
        else:
            raise AssertionError(f"no row starts with {beginning!r}: {controls.rows}")
        reply = table.hold()
    return reply


def menu(table, *beginnings):
    table.long()
    return choose(table, *beginnings)


def press(table, *levels):
    """Hold the pin down, up, down and so on for these seconds. Return every event and sound."""
    replies = []
    for index, seconds in enumerate(levels):
        replies += [table.up() if index % 2 else table.down(), table.wait(seconds)]
    return (
        [kind for reply in replies for kind in kinds(reply)],
        [sound for reply in replies for sound in reply["sounds"]],
    )


def run_script(commands, *arguments, **options):
    data = commands.encode() if isinstance(commands, str) else commands
    command = [*MEESEEKS, "script", *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return (
        done.returncode,
        [json.loads(line) for line in done.stdout.splitlines()],
        done.stderr.decode(),
    )


class Script:
    """A live `meeseeks script` process."""

    def __init__(self, *arguments, program=MEESEEKS, **options):
        self.process = subprocess.Popen(
            [*program, "script", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )

    def __call__(self, command):
        print(command, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.communicate()
