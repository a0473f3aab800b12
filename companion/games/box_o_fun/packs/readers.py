"""Which reader a pack goes to."""

import os
import re

from companion.files.reading import (
    BadFile,
    Problem,
    decode_with_warnings,
    refuse_if_over,
    without_fences,
)
from companion.games.box_o_fun.packs.drafts import Caution, Findings, Source
from companion.games.box_o_fun.packs.formats import (
    OTHER_ENDINGS,
    SIZE_LIMIT,
    SLOW_FORMAT_LIMIT,
    WORKBOOK_ENDINGS,
    name_mistake,
)
from companion.games.box_o_fun.packs.from_json import json_drafts, yaml_drafts
from companion.games.box_o_fun.packs.from_toml import toml_drafts
from companion.games.box_o_fun.packs.from_workbook import workbook_drafts
from companion.games.box_o_fun.packs.spreadsheet import table_or_list_drafts

_TOML_SIGNS = r"(?im)^[ \t]*(?:\[\[ *(?:request|meeseek|dare|card)s? *\]\]|dares? *= *\[)"
_SCENARIO_SIGNS = r"(?im)^[ \t]*\[\[ *(?:board|chamber)s? *\]\]"
_JSON_SIGNS = r"""\s*(?:\[\s*){0,9}(?:\{\s*"[^"\n]*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*(?:,|\]\s*$))"""


def drafts_in(data: bytes, source: Source) -> Findings:
    """The name tells the format, unless it is .txt: Notepad and Excel put anything in those."""
    name = source.file
    if name.lower().endswith(OTHER_ENDINGS):
        raise BadFile(Problem(name, None, name_mistake(name)))
    if name.lower().endswith(WORKBOOK_ENDINGS):
        refuse_if_over(SIZE_LIMIT, data, name)
        yield from workbook_drafts(data, source)
        return
    stated = os.path.splitext(name.lower().removesuffix(".txt"))[1]
    is_markdown, is_yaml = stated in (".md", ".markdown"), stated in (".yaml", ".yml")
    limit = SLOW_FORMAT_LIMIT if is_markdown or is_yaml else SIZE_LIMIT
    text, warnings = decode_with_warnings(data, name, limit)
    yield from (Caution(warning.line, warning.message) for warning in warnings)
    if is_markdown and not re.search(_TOML_SIGNS, text):
        # Its parser is slow to load.
        from companion.games.box_o_fun.packs.from_markdown import markdown_drafts

        yield from markdown_drafts(text, source)
    elif is_yaml:
        yield from yaml_drafts(without_fences(text).replace("\xa0", " "), source)
    elif (text := without_fences(text)).strip():
        yield from _text_drafts(text, source, stated)


def _text_drafts(text: str, source: Source, stated: str) -> Findings:
    name = source.file
    is_csv = stated in (".csv", ".tsv")
    has_cards = not is_csv and re.search(_TOML_SIGNS, text)
    if not has_cards and re.search(_SCENARIO_SIGNS, text):
        message = "this is a scenario for Me Destroys, not a pack. Put it with the scenarios."
        raise BadFile(Problem(name, None, message))
    if stated == ".toml" or has_cards:
        return toml_drafts(text, name)
    if stated == ".json" or re.match(_JSON_SIGNS, text):
        return json_drafts(text, source)

    return table_or_list_drafts(text, source, is_csv)
