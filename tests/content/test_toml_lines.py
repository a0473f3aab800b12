import tomllib

import pytest

from companion.files.toml_lines import TomlLines

# Every number is the line that it is on.
AWKWARD = '''\
a = 1 # [not] = "a header
text = """
[[b]] \\""" ""
c = 0""""
raw = \'\'\'
[d]\'\'\'\'\'
"x.\\u0079" . 'z #' = 7
[[b]]
when = 1979-05-27 07:32:00.5
list = [ 10, # ]
  [11, "]"], { k = 11, deep.er = [
  12] },
]
[[b.c]]
[[b]]
[[ b . c ]]
n = 17
[[b.c]]
n = 19
[b.t]
"" = 21
'''


def numbers(value, path=()):
    if isinstance(value, int):
        yield path, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(inner, (*path, key))


def test_every_value_is_found_on_its_line():
    expected = dict(numbers(tomllib.loads(AWKWARD)))
    lines = TomlLines(AWKWARD)
    assert len(expected) == 9
    assert {path: lines.line_of(path) for path in expected} == expected


@pytest.mark.parametrize(("path", "line"), [(("b", 1, "missing"), 15), (("missing",), None)])
def test_a_missing_key_gets_the_line_of_its_table(path, line):
    assert TomlLines(AWKWARD).line_of(path) == line
