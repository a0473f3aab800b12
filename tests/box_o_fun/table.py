"""Helpers for the tests that need the whole box: its memory, its Undo or its screen."""

from companion.app.simulated import harness_of


def answer(box, key, value=True):
    prompt = next(it for it in harness_of(box).table.frame.view.prompts if it.key == key)
    return box.answer(prompt.id, value)


def told(reply, kind):
    return [event["text"] for event in reply["events"] if event["kind"] == kind]


def quick_dares(box, count):
    dares = []
    for _ in range(count):
        dares += told(answer(box, "dare"), "dare")
        answer(box, "pass")
    return dares


def names(reply):
    return [player["name"] for player in reply["game"]["players"]]
