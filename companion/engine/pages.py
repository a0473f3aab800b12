"""Pages are only read. Opening one is no step, and shows only where it was opened."""

from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar

from companion.engine.calls import PageCall, by_position
from companion.engine.view import View

_World = TypeVar("_World")
_Arguments = ParamSpec("_Arguments")


class Page(Generic[_World, _Arguments]):
    """A function that gives a view. Calling it only makes a `PageCall`."""

    def __init__(self, name: str, view: Callable[Concatenate[_World, _Arguments], View]) -> None:
        self.name = name
        self.view = view

    def __call__(self, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> PageCall:
        return PageCall(self.name, by_position(arguments, named))


def page(
    name: str,
) -> Callable[[Callable[Concatenate[_World, _Arguments], View]], Page[_World, _Arguments]]:
    return lambda view: Page(name, view)


def covered_by(view: View, page: View) -> View:
    """The game as its reader sees it: the page, with the lights and phones going on as before."""
    beside = (prompt for prompt in view.prompts if prompt.place == "phone")
    return page._replace(prompts=(*page.prompts, *beside), lights=view.lights, phone=view.phone)
