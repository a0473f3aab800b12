"""The JSON shape of a prompt, shared by `meeseeks script` and the phones."""

from typing import Any

from companion.engine.prompts import Prompt


def prompt_json(prompt: Prompt) -> dict[str, Any]:
    shape: dict[str, Any] = {"id": prompt.id, "kind": prompt.kind, "text": prompt.text}
    shape["options"] = [
        {"id": option.id, "label": option.label}
        | ({"disabled": option.disabled} if option.disabled else {})
        | ({"caution": option.caution} if option.caution else {})
        for option in prompt.options
    ]
    if prompt.kind in ("several", "number", "text"):
        shape |= {"min": prompt.min, "max": prompt.max}
    if prompt.default is not None:
        shape["default"] = prompt.default
    shape["place"] = prompt.place
    return shape
