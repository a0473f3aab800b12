"""Frames and settings, made as briefly as a test needs them."""

from companion.engine.settings import Values
from companion.engine.view import Lights, View
from companion.settings.schema import ALL
from companion.table.frame import Controls, Frame


def settings(**pico):
    return Values(ALL, {f"pico.{name}": value for name, value in pico.items()})


def frame(lights=None, panels=(), **fields):
    view = View("Test", panels, (), lights=lights or Lights())
    return Frame(view, Controls("1", "Tap", ""), view, fields.pop("settings", settings()), **fields)
