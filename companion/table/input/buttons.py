"""From raw edges to presses: debouncing, and noticing a button that is stuck."""

from typing import NamedTuple

from companion.table.inputs import ButtonName, Edge


class Down(NamedTuple):
    source: str
    button: ButtonName
    at: float


class Up(NamedTuple):
    source: str
    button: ButtonName
    at: float


class Stuck(NamedTuple):
    source: str
    button: ButtonName


class _Switch:
    def __init__(self) -> None:
        self.down = False
        self.pending_since: float | None = None  # the pin has differed from `down` since then
        self.stuck_at: float | None = None


class Buttons:
    """A level counts once it has stayed steady, so neither bounce nor a spike makes a press.

    Time is taken from the edges, so a busy loop that reads them late gets the same answers.
    """

    def __init__(self, debounce: float, stuck_after: float) -> None:
        self._debounce = debounce
        self._stuck_after = stuck_after
        self._switches: dict[tuple[str, ButtonName], _Switch] = {}

    @property
    def held(self) -> set[tuple[str, ButtonName]]:
        return {name for name, switch in self._switches.items() if switch.down}

    def edge(self, edge: Edge) -> list[Down | Up | Stuck]:
        name = (edge.source, edge.button)
        switch = self._switches.setdefault(name, _Switch())
        changes = self._due(name, switch, edge.at)
        if edge.down == switch.down:
            switch.pending_since = None
        elif not edge.bouncy:
            changes.append(self._flip(name, switch, edge.at))
        elif switch.pending_since is None:
            switch.pending_since = edge.at
        return changes

    def forget(self, source: str) -> None:
        self._switches = {name: it for name, it in self._switches.items() if name[0] != source}

    def due(self, now: float) -> list[Down | Up | Stuck]:
        switches = self._switches.items()
        return [change for name, switch in switches for change in self._due(name, switch, now)]

    def deadlines(self) -> list[float]:
        times = []
        for switch in self._switches.values():
            if switch.pending_since is not None:
                times.append(switch.pending_since + self._debounce)
            if switch.stuck_at is not None:
                times.append(switch.stuck_at)
        return times

    def _due(
        self, name: tuple[str, ButtonName], switch: _Switch, now: float
    ) -> list[Down | Up | Stuck]:
        changes: list[Down | Up | Stuck] = []
        if switch.pending_since is not None and now >= switch.pending_since + self._debounce:
            changes.append(self._flip(name, switch, switch.pending_since))
        if switch.stuck_at is not None and now >= switch.stuck_at:
            switch.stuck_at = None
            changes.append(Stuck(*name))
        return changes

    def _flip(self, name: tuple[str, ButtonName], switch: _Switch, at: float) -> Down | Up:
        switch.down = not switch.down
        switch.pending_since = None
        switch.stuck_at = at + self._stuck_after if switch.down else None
        return Down(*name, at) if switch.down else Up(*name, at)
