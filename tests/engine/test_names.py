import re
from collections import Counter
from pathlib import Path

import companion


def test_no_public_class_name_is_defined_twice():
    sources = (path.read_text() for path in Path(companion.__file__).parent.rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", text))
    assert [name for name, count in names.items() if count > 1] == []
