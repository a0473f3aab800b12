"""Cards from rows of cells, whether a CSV file, a workbook or Markdown held them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from companion.files.reading import BadFile, Problem, close_match
from companion.files.text import quoted, with_formulas
from companion.games.box_o_fun.model.cards import FIELDS, deck_named
from companion.games.box_o_fun.packs.drafts import (
    CARD_LIMIT,
    DARE_FIELDS,
    Caution,
    Findings,
    field_name,
    on_line,
    skipped_title,
)
from companion.games.box_o_fun.packs.from_text import text_drafts
from companion.games.box_o_fun.packs.headings import (
    MOST_HEADINGS,
    could_head_a_column,
    is_bare_heading,
    listed,
    text_columns,
)

ROWS_ABOVE_HEADER = 50
MOST_ROWS = 2 * CARD_LIMIT  # enough to tell that there are too many cards
# Where the export guards against formulas, beside a cell's start. Its commas are in quotes.
GUARDED_AFTER = ";"

_ROWS_OF_TITLE = 6
_NO_WORDS = re.compile(r"[\W\d_]*|[xo\uf000-\uf0ff]|true|false", re.IGNORECASE)


class TableRow(NamedTuple):
    line: int
    cells: list[str]
    separator: str = ""  # in a CSV file
    spaced: bool = False  # a space follows the separator, as in a sentence
    height: int = 1  # in lines

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


def names_decks(row: TableRow) -> bool:
    return "deck" in map(field_name, row.cells[:MOST_HEADINGS]) and bool(text_columns(row.cells))


def find_header(rows: Sequence[TableRow]) -> TableRow | None:
    """The row of several headings, one of them over the text. Only titles may be above it."""
    if with_decks := list(filter(names_decks, rows)):
        return max(with_decks, key=lambda row: "text" in map(field_name, row.cells))
    widest, candidates = 1, []
    for row in rows:
        if len(row.filled) > widest:
            widest = len(row.filled)
            candidates.append(row)
    bare = (row for row in candidates if any(map(is_bare_heading, row.cells[:MOST_HEADINGS])))
    worded = (row for row in candidates if text_columns(row.cells) and _are_headings(row))
    return next(chain(bare, worded), None)


def _are_headings(row: TableRow) -> bool:
    """Unlike a numbered Dare that has the word "dare" in it."""
    first = row.filled[0].strip()
    return not first[0].isdigit() and (first in "#№" or not _NO_WORDS.fullmatch(first))


def grid_drafts(rows: Sequence[TableRow], file: str) -> Findings:
    header = find_header(rows[:ROWS_ABOVE_HEADER])
    if header is None:
        yield from headless_drafts(rows, file)
        return
    yield from titles_above(header, rows)
    yield from headed_drafts(header, (row for row in rows if row.line > header.line), file)


def titles_above(header: TableRow, rows: Iterable[TableRow]) -> Iterator[Caution]:
    for row in rows:
        if row.line < header.line:
            yield skipped_title(" ".join(row.filled), row.line)


def headless_drafts(rows: Sequence[TableRow], file: str) -> Findings:
    """The text is in the only column that has words."""
    columns = sorted(
        {n for row in rows for n, cell in enumerate(row.cells) if not _NO_WORDS.fullmatch(cell)}
    )
    if len(columns) > 1:
        raise _unclear(max(rows[:ROWS_ABOVE_HEADER], key=lambda row: len(row.filled)), file)
    # Dares that are all emoji have no words.
    column = columns[0] if columns else max((len(row.cells) for row in rows), default=1) - 1
    if beside := next(
        (row for row in rows if any(row.cells[:column] + row.cells[column + 1 :])), None
    ):
        yield Caution(beside.line, "the numbers or marks beside the Dares were skipped.")
    cells = [(row.line, row.cells[column]) for row in rows if column < len(row.cells)]
    yield from column_drafts(cells, file)


def column_drafts(cells: Sequence[tuple[int, str]], file: str) -> Findings:
    filled = [(line, cell) for line, cell in cells if cell.strip()]
    above = _rows_of_heading(filled)
    yield from (skipped_title(cell, line) for line, cell in filled[:above])
    yield from text_drafts(((line, _unguarded(cell)) for line, cell in filled[above:]), file)


def _rows_of_heading(cells: Sequence[tuple[int, str]]) -> int:
    """How many of an only column's cells are its heading and the titles above that."""
    count = 0
    for n, (line, cell) in enumerate(cells[:-1][:_ROWS_OF_TITLE]):
        stands_apart = n == 0 or (cells[n - 1][0] < line - 1 and cells[n + 1][0] == line + 1)
        if is_bare_heading(cell):
            return n + 1
        if stands_apart and could_head_a_column(cell):
            count = n + 1
    return count or int(len(cells) == 1 and is_bare_heading(cells[0][1]))


def headed_drafts(header: TableRow, rows: Iterable[TableRow | Problem], file: str) -> Findings:
    fields = [field_name(heading) for heading in header.cells]
    texts = [fields.index("text")] if "text" in fields else text_columns(header.cells)
    if len(texts) > 1:
        raise _unclear(header, file)
    has_decks = "deck" in fields
    if not has_decks and "text" not in fields:
        rows = _checked_for_deck_column(header, texts[0], iter(rows), file)
    read = FIELDS if has_decks else (*DARE_FIELDS, "needs", "effect")
    columns = {field: fields.index(field) for field in read if field in fields} | {"text": texts[0]}
    mistakes = _heading_mistakes(fields) if has_decks else ()
    yield from (Problem(file, header.line, message) for message in mistakes)
    unread: set[int] = set()
    for row in rows:
        if isinstance(row, Problem):
            yield row
        elif "".join(row.cells[len(fields) :]).strip():
            fix = f'Put text that contains {quoted(row.separator)} in "double quotes".'
            yield Problem(file, row.line, f"this row has more cells than the header. {fix}")
        else:
            card = {
                key: _unguarded(row.cells[n]) for key, n in columns.items() if n < len(row.cells)
            }
            unread.update(n for n, cell in enumerate(row.cells) if cell.strip())
            is_header_again = (
                row.cells == header.cells or field_name(card.get("deck", "")) == "deck"
            )
            if any(card.values()) and not is_header_again:
                yield on_line(card if has_decks else card | {"deck": "dare"}, row.line)
    if unread := unread - set(columns.values()):
        names = listed([header.cells[n].strip() or f"column {n + 1}" for n in sorted(unread)])
        source = quoted(header.cells[texts[0]].strip())
        yield Caution(header.line, f"the text is read from {source}. Skipped columns: {names}.")


def _checked_for_deck_column(
    header: TableRow, column: int, rows: Iterator[TableRow | Problem], file: str
) -> Iterator[TableRow | Problem]:
    """In a table without a header, "dare" may only be the first card's deck."""
    first = list(islice(rows, 3))
    below = ["".join(row.cells[column : column + 1]) for row in first if isinstance(row, TableRow)]
    if deck_named(header.cells[column]) and all(map(deck_named, below)):
        raise _no_header(header, file)
    return chain(first, rows)


def _no_header(row: TableRow, file: str) -> BadFile:
    fix = 'Add one above the cards, with "deck" over the decks and "text" over the words.'
    return BadFile(Problem(file, row.line, f"it has no header row. {fix}"))


def _unclear(row: TableRow, file: str) -> BadFile:
    message = (
        f"it is unclear which column holds the Dares: {listed(row.filled)}. "
        'Head that column "text", adding a row of headings if there is none.'
    )
    return BadFile(Problem(file, row.line, message))


def _heading_mistakes(fields: list[str]) -> Iterator[str]:
    """Other columns are the author's own, unless one looks like a slip for a missing one."""
    for field in FIELDS:
        if fields.count(field) > 1:
            yield f'there is more than one "{field}" column. Remove or rename the others.'
    if others := [field for field in fields[:100] if field and field not in FIELDS]:
        # "Second" is as likely to be the author's own word.
        missing = [field for field in FIELDS if field not in (*fields, "text", "seconds")]
        for other in others:
            if meant := close_match(other, missing, likeness=0.75):
                yield f'the column {quoted(other)} is not read. Did you mean "{meant}"?'


def _unguarded(cell: str) -> str:
    return with_formulas(cell.strip(), GUARDED_AFTER)
