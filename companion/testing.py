"""The simulated table, for people who write tests against the box. See docs/testing.md."""

from companion.app.simulated import SimulatedTable

__all__ = ["SimulatedTable"]
