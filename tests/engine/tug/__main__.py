"""The `meeseeks` command with one more game."""

import sys

from companion.games.registry import register
from tests.engine.tug.definition import TUG

register(TUG)

from companion.cli.main import main  # noqa: E402

sys.exit(main())
