"""Which files can be packs, and how large."""

import os

from companion.files.reading import is_litter

SIZE_LIMIT = 1024 * 1024
SLOW_FORMAT_LIMIT = 256 * 1024  # Markdown and YAML
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

OTHER_ENDINGS = tuple(
    f".{ending}"
    for kind in (
        "doc docx odt pages numbers pdf rtf",
        "xml html htm css js py sh log",
        "png jpg jpeg gif heic svg webp wav mp3 ogg zip",
    )
    for ending in kind.split()
)


def name_mistake(name: str) -> str:
    """Why no file of this name is read as a pack, wherever it is. Empty if it can be."""
    if is_litter(os.path.basename(name)):
        return "the box passes over hidden files, backups and READMEs. Give it another name."
    if name.lower().endswith(OTHER_ENDINGS):
        return (
            "a pack is text, CSV, TOML, Markdown, JSON, YAML or a workbook (.xlsx, .ods, .xls). "
            "Save it as one of those."
        )
    return ""
