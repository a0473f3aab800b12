"""What a route is given, and how it is declared."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from aiohttp import web

from companion.ui.web.access import Phone, Role


class Caller(NamedTuple):
    phone: Phone
    still_allowed: Callable[[], bool]  # false once the tokens have been renewed

    @property
    def role(self) -> Role:
        return self.phone.role


Handler: TypeAlias = Callable[[web.BaseRequest, Caller], Awaitable[web.Response]]


class Endpoint(NamedTuple):
    methods: dict[str, Handler]
    gm_only: bool = True
