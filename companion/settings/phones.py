"""The [phones] section."""

from companion.engine.settings import Setting

SETTINGS = (
    Setting(
        "phones.enabled",
        "flag",
        False,
        "Serve the GM's, players' and spectators' pages. The menu's Phones page switches it too.",
    ),
    Setting(
        "phones.host",
        "text",
        "0.0.0.0",
        'The IPv4 address to listen on. "0.0.0.0" is every network that the box has joined.',
    ),
    Setting(
        "phones.port",
        "integer",
        8137,
        "The port to listen on.",
        min=1024,
        max=65535,
    ),
)
