"""JSON in which messages stay messages. The standard encoder would keep only their English."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from companion.text.messages import Message, english

# Short, as a state has dozens and is saved with every press. People's ids are never upper case.
_MARK, _MANY = "$M", "$many"
_SIMPLE = frozenset({str, int})
_UNCHANGING = frozenset({str, int, float, bool, type(None), Message})


def encode(data: object) -> str:
    return to_json(data, _as_saved).decode()


def decode(text: str | bytes) -> Any:
    return _decoder.decode(text if isinstance(text, str) else text.decode())


def copied(data: Any) -> Any:
    """What `decode(encode(data))` gives, without making each of its messages again."""
    if isinstance(data, dict):
        table = {}
        for key, it in data.items():
            name = key if type(key) is str else english(str(key))
            table[name] = it if type(it) in _UNCHANGING else copied(it)
        return table
    if isinstance(data, (list, tuple)):
        return [it if type(it) in _UNCHANGING else copied(it) for it in data]
    return data


def to_json(data: object, for_message: Callable[[Message], object]) -> bytes:
    import orjson  # which a resumed game's first frame does not wait for

    def plain(thing: Any) -> object:
        if isinstance(thing, Message):
            return for_message(thing)
        for kind in (tuple, dict):  # such as a named tuple, or a Counter
            if isinstance(thing, kind):
                return kind(thing)
        raise TypeError(f"{type(thing).__name__} is not plain data")

    return orjson.dumps(data, plain, orjson.OPT_PASSTHROUGH_SUBCLASS | orjson.OPT_NON_STR_KEYS)


def _as_saved(message: Message) -> dict[str, Any]:
    saved = {_MARK: message.template, **message.values}
    return {**saved, _MANY: message.many} if message.many else saved


def _revived(table: dict[str, Any]) -> object:
    if _MARK not in table:
        return table
    if len(table) < 3 and _SIMPLE.issuperset(map(type, table.values())):
        return _remembered(*table.items())
    return _message(table)


@lru_cache(maxsize=512)
def _remembered(*pairs: tuple[str, str | int]) -> Message:
    """Most are names, such as "Meeseeks #4", which every copy of a state repeats."""
    return _message(dict(pairs))


def _message(table: dict[str, Any]) -> Message:
    template, many = table.pop(_MARK), table.pop(_MANY, "")
    return Message(template, table, many)


_decoder = json.JSONDecoder(object_hook=_revived)
