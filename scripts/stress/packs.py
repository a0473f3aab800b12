"""Large packs must load in proportionate time."""

import time

from companion.games.box_o_fun.packs import read_pack

_USUAL = 145
_MOST_SLOWDOWN = 15
_FORMATS = {
    "toml": ("", '[[dare]]\ntitle = "Dare {0}"\ntext = "Hum tune number {0}"\ntags = ["loud"]\n'),
    "csv": ("deck,title,text,tags\n", "dare,Dare {0},Hum tune number {0},loud\n"),
    "txt": ("", "Hum tune number {0}\n"),
}


def run() -> str:
    ratios = {kind: _seconds(kind, 10 * _USUAL) / _seconds(kind, _USUAL) for kind in _FORMATS}
    assert max(ratios.values()) < _MOST_SLOWDOWN, ratios
    return "ten times the cards: " + ", ".join(f"{it} {ratios[it]:.1f}x the time" for it in ratios)


def _seconds(kind: str, count: int) -> float:
    header, card = _FORMATS[kind]
    data = (header + "".join(map(card.format, range(count)))).encode()
    taken = []
    for _ in range(9):
        start = time.process_time()
        cards, problems = read_pack(data, f"pack.{kind}")
        taken.append(time.process_time() - start)
        assert (len(cards), problems) == (count, [])
    return min(taken)
