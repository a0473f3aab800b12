"""CSV packs, read as spreadsheets and people save them, and written for a spreadsheet to open."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from companion.files.reading import BadFile, Problem, close_match
from companion.files.text import quoted
from companion.games.box_o_fun.model.cards import FIELDS, PackCard
from companion.games.box_o_fun.packs.drafts import Draft, field_name, on_line

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
# Bounds what a quote that is never closed can swallow.
_LINES_IN_A_ROW = 30
# A spreadsheet would run such a cell, so it is written behind an apostrophe.
_FORMULA = r"'*[=+\-@]"


class _Header(NamedTuple):
    line: int
    separator: str
    headings: list[str]

    @property
    def fields(self) -> list[str]:
        return [field_name(heading) for heading in self.headings]


def has_header(text: str) -> bool:
    return _find_header(text.split("\n")) is not None


def csv_drafts(text: str, file: str) -> Iterator[Draft | Problem]:
    lines = text.split("\n")
    header = _find_header(lines)
    if header is None:
        message = (
            'it has no header row with both "deck" and "text". '
            f"Put this above the cards: {','.join(FIELDS)}"
        )
        raise BadFile(Problem(file, 1, message))
    yield from (Problem(file, header.line, message) for message in _heading_mistakes(header))
    fields = header.fields
    columns = {field: fields.index(field) for field in FIELDS if field in fields}
    for line, cells in _rows(lines, header):
        if cells is None:
            fix = 'Put the whole cell in quotes, and write each quote inside it twice ("").'
            yield Problem(file, line, f"a quoted cell is not closed properly, or is huge. {fix}")
        elif len(cells) > len(fields) and "".join(cells[len(fields) :]).strip():
            fix = f'Put text that contains {quoted(header.separator)} in "double quotes".'
            yield Problem(file, line, f"this row has more cells than the header. {fix}")
        else:
            card = {field: _unguarded(cells[n]) for field, n in columns.items() if n < len(cells)}
            is_header_again = field_name(card.get("deck", "")) == "deck"
            if any(card.values()) and not is_header_again:
                yield on_line(card, line)


def as_csv(cards: Iterable[PackCard]) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, FIELDS, extrasaction="ignore")
    writer.writeheader()
    for card in cards:
        vp = card["vp"] if card["deck"] == "request" else ""
        row = {**card, "vp": vp, "tags": " ".join(card["tags"])}
        writer.writerow({field: _guarded(str(value)) for field, value in row.items()})
    return out.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if re.match(_FORMULA, cell) else cell


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and re.match(_FORMULA, cell) else cell


def _find_header(lines: list[str]) -> _Header | None:
    separators = _SEPARATORS
    filled = ((n, line) for n, line in enumerate(lines, 1) if not _is_blank(line))
    for number, line in islice(filled, _ROWS_ABOVE_HEADER):
        if hint := re.match(r'(?i)"?sep=([^\w\s"])', line):
            separators = hint[1] + _SEPARATORS
        if "deck" in line.lower():
            for separator in separators:
                header = _Header(number, separator, _split([line], separator)[0] or [])
                if {"deck", "text"} <= set(header.fields):
                    return header
    return None


def _heading_mistakes(header: _Header) -> Iterator[str]:
    """Other columns are the author's own, unless one looks like a slip for a missing one."""
    fields = header.fields
    for field in FIELDS:
        if fields.count(field) > 1:
            yield f'there is more than one "{field}" column. Remove or rename the others.'
    if others := [field for field in fields[:100] if field and field not in FIELDS]:
        missing = [field for field in FIELDS if field not in fields]
        for other in others:
            if meant := close_match(other, missing, likeness=0.75):
                yield f'the column {quoted(other)} is not read. Did you mean "{meant}"?'


def _rows(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with the number of its first line. After a broken one, the next line is tried."""
    index = header.line
    while index < len(lines):
        used = 1
        if not _is_blank(lines[index]) and not lines[index].startswith("# "):
            cells, used = _split(lines[index : index + _LINES_IN_A_ROW], header.separator)
            yield index + 1, cells
        index += used


def _is_blank(line: str) -> bool:
    return not line.strip(f'{_SEPARATORS} "\xa0')


def _split(lines: list[str], separator: str) -> tuple[list[str] | None, int]:
    """The cells of the row that `lines` start with, and how many lines it takes."""
    spaced = rf'" +(?={re.escape(separator)}|$)'
    for attempt in (lines, (re.sub(spaced, '"', line) for line in lines)):
        reader = csv.reader(
            (f"{line}\n" for line in attempt),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
        )
        try:
            cells = next(reader)
        except csv.Error:
            continue
        if len(cells) == 1 and separator in cells[0]:
            # Excel put the whole row in one cell, because it expected another separator.
            return _split(cells, separator)[0], reader.line_num
        return cells, reader.line_num
    return None, 1
