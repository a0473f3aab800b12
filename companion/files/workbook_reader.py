"""The program that `workbooks` runs. It prints a workbook's sheets as JSON, or why it cannot."""

import io
import json
import resource
import sys
import zipfile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


def _sheets(data: bytes, unpacked_limit: int, cell_limit: int) -> object:
    if data.startswith(b"PK"):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > unpacked_limit:
            return "unpacked"
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = []
    cells = characters = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        cells += sheet.height * sheet.width
        if cells > cell_limit:
            return "cells"
        rows = [[_as_shown(cell) for cell in row] for row in sheet.to_python()]
        # One long text can be stored once and used in every cell.
        characters += sum(len(cell) for row in rows for cell in row)
        if characters > unpacked_limit:
            return "unpacked"
        first_row = sheet.start[0] + 1 if sheet.start else 1
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, first_row, rows))
    return sheets


def _as_shown(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def main() -> None:
    unpacked_limit, cell_limit, memory_limit = map(int, sys.argv[1:])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (memory_limit, memory_limit))
    try:
        result = _sheets(sys.stdin.buffer.read(), unpacked_limit, cell_limit)
    except MemoryError:
        result = "stopped"
    except PasswordError:
        result = "locked"
    except BaseException as error:  # a panic in the library is no Exception
        result = "cells" if "Cell limit" in str(error) else "damaged"
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
