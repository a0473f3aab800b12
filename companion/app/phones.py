"""Joins the phone pages to a table. While phones are off, this costs only a menu entry."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from companion.settings.box_paths import BoxPaths
from companion.table.loop import Table
from companion.table.menu.dialog import Dialog, MenuEntry
from companion.text.messages import msg

if TYPE_CHECKING:
    from socket import socket

    from companion.ui.web.phones import Phones, Server


def attach(
    table: Table, box_paths: BoxPaths, loopback: bool = False, never_public: bool = False
) -> Callable[[], "Phones"]:
    """`loopback` serves at once on a free local port. `never_public` only keeps it local."""

    def serve(listener: "socket", phones: "Phones") -> "Server":
        from companion.ui.web.part import PhoneServer

        return PhoneServer(listener, table, phones, box_paths)

    @cache
    def phones() -> "Phones":
        from companion.ui.web.addresses import LOOPBACK
        from companion.ui.web.phones import Phones

        host = LOOPBACK if loopback or never_public else None
        return Phones(table, serve, host, port=0 if loopback else None)

    def dialog() -> Dialog:
        from companion.ui.web.menu import PhonesDialog

        return PhonesDialog(phones())

    table.add_menu_entry(MenuEntry("phones", msg("Phones"), dialog))
    if loopback or table.settings.flag("phones.enabled"):
        phones().start()
    return phones
