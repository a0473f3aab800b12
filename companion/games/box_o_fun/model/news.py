"""What has happened since the last screen. It is worded when shown, so names are never stale."""

from typing import Literal, TypeAlias, TypedDict

NewsKind: TypeAlias = Literal[
    "target",  # the game has begun
    "request",  # completed, for numbers[0] VP
    "dare",  # done
    "theft",  # of the faces in `numbers`, from this seat
    "effect",  # `text` is what a Meeseeks did
    "correction",  # of the figure that `text` names, to numbers[0]
    "drop_out",
    "old",  # `text` was worded by an earlier version, which did not say whom it is about
]


class NewsItem(TypedDict):
    kind: NewsKind
    seat: int  # whom it is about; 0 for nobody
    numbers: list[int]
    text: str


def news_item(kind: NewsKind, seat: int = 0, *numbers: int, text: str = "") -> NewsItem:
    return NewsItem(kind=kind, seat=seat, numbers=list(numbers), text=text)
