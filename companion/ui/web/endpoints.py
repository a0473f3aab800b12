"""What a route is given, and how it is declared."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from aiohttp import web

from companion.ui.web.access import Phone, Role
from companion.ui.web.replies import Rejected


class Caller(NamedTuple):
    phone: Phone
    still_allowed: Callable[[], bool]  # false once the tokens have been renewed

    @property
    def role(self) -> Role:
        return self.phone.role

    def check(self) -> None:
        if not self.still_allowed():
            raise Rejected(401, "The codes have been renewed. Scan the new one on the box.")


Handler: TypeAlias = Callable[[web.BaseRequest, Caller], Awaitable[web.Response]]


class Endpoint(NamedTuple):
    methods: dict[str, Handler]
    gm_only: bool = True
