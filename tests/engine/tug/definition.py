"""Tug of war: the smallest game with a setting, a set-up field and content of its own."""

from typing import Any, TypedDict

from companion.engine.actions import ActionContext
from companion.engine.calls import ActionCall, action
from companion.engine.definition import Content, GameDefinition, Material, Mode, Rules, ViewContext
from companion.engine.events import Event
from companion.engine.prompts import ANYONE, Prompt
from companion.engine.settings import SettingsSection, Values, setting
from companion.engine.setup import Setup, SetupField
from companion.engine.view import Text, View
from companion.files.folders import ContentFolders
from companion.files.reading import files_in

ROPE = SetupField("rope", int, "N", "its length (default: 10)")


class HouseRules(SettingsSection, name="tug"):
    strength = setting("integer", 3, "The hardest pull.", min=2, max=9, label="Strength")


class Rope(TypedDict):
    left: int


@action("begin")
def begin(play: ActionContext[Rope]) -> None:
    play.emit(Event("game", "Take the strain"))


@action("pull")
def pull(play: ActionContext[Rope], strength: int) -> None:
    effort = play.number("effort", "How hard?", 1, strength, 1)
    play.state["left"] -= effort
    play.emit(Event("fray", f"The rope frays at {play.state['left']}", secret=True))
    play.emit(Event("pull", f"A pull of {effort}"))
    play.note_seen("efforts", str(effort))


class TugRules(Rules[Rope]):
    actions = (begin, pull)

    def __init__(self, material: Material, settings: Values) -> None:
        self._chant = f"{material['chant']} Before: {' '.join(material['efforts'])}."
        self._strength = HouseRules(settings).strength

    def start(self, setup: Setup) -> tuple[Rope, ActionCall]:
        return Rope(left=ROPE.of(setup) or 10), begin()

    def view(self, state: Rope, context: ViewContext) -> View:
        prompts = (
            Prompt("pull", "confirm", "Pull", seat=ANYONE, action=pull(self._strength)),
            Prompt("cut", "confirm", "Cut", place="hold", action=ActionCall("not listed")),
        )
        return View("Tug", (Text(self._chant),), prompts, f"{state['left']} left")

    def summary(self, state: Rope) -> dict[str, Any]:
        return {"over": state["left"] <= 0, "left": state["left"]}


def load_chant(setup: Setup, settings: Values, folders: ContentFolders) -> Content:
    chants = [path.read_text() for folder in folders.named("chants") for path in files_in(folder)]
    return Content(
        {"chant": " ".join(chants) or "Heave!", "efforts": setup.seen.get("efforts", [])}
    )


TUG = GameDefinition(
    id="tug",
    title="Tug of war",
    modes={"plain": Mode("Plain: just pull", TugRules)},
    house_rules=HouseRules,
    load_content=load_chant,
    setup_fields=(ROPE,),
)
