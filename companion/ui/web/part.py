"""The phone server as a part of the table."""

import socket
import threading
from collections.abc import Callable

from companion.table.frame import Frame
from companion.table.inputs import Call
from companion.table.loop import Table
from companion.table.part import Part, PartFault
from companion.ui.web.access import Access
from companion.ui.web.feed import Feed
from companion.ui.web.uploads import Uploads

_CLOSING_SECONDS = 0.5


class PhoneServer(Part):
    """The server library is slow to import, so its own thread does that while phones queue."""

    def __init__(
        self, listener: socket.socket, table: Table, access: Access, uploads: Callable[[], Uploads]
    ) -> None:
        self.feed = Feed(table.frame)
        self._listener = listener
        self._lock = threading.Lock()
        self._closed = False
        self._stop: Callable[[], object] | None = None
        self.failure: PartFault | None = None
        self._thread = threading.Thread(
            target=self._serve, args=(table, access, uploads), name="phones", daemon=True
        )
        self._thread.start()

    def show(self, frame: Frame, now: float) -> None:
        if self.failure:
            raise self.failure
        self.feed.take(frame)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._stop and not self.failure:
            self._stop()
            self._thread.join(_CLOSING_SECONDS)
        self._listener.close()

    def _serve(self, table: Table, access: Access, uploads: Callable[[], Uploads]) -> None:
        try:
            from companion.ui.web.server import serve

            serve(self._listener, table, self.feed, access, uploads(), self._may_begin)
        except Exception as error:
            self.failure = PartFault(
                f"The phone server stopped ({error}). Switch phones off and on, or reinstall."
            )
            table.post(Call(lambda: None))  # for a frame, at which `show` raises the failure

    def _may_begin(self, stop: Callable[[], object]) -> bool:
        with self._lock:
            if not self._closed:
                self._stop = stop
            return not self._closed
