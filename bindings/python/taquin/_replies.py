"""What the generated classes of _operations.py have in common."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar

from ._exchange import exchange, write_request
from ._pictures import picture_of_request, picture_of_rows


class Array(Protocol):
    """An array of NumPy, or of another library with the same method."""

    def tolist(self) -> Any: ...


Label: TypeAlias = int | str
Spelling: TypeAlias = str | Sequence[Label | None | Sequence[Label | None] | Array] | Array
Moves: TypeAlias = str | Sequence[Label] | Array


class Board(list[list[Label]]):
    """A board as a list of its rows. A notebook shows it as a picture."""

    __module__ = "taquin"

    def _repr_svg_(self) -> str | None:
        return picture_of_rows(self)


ReplyType = TypeVar("ReplyType", bound="Reply")


@dataclasses.dataclass(repr=False)
class Reply:
    """An object of a route's JSON reply. A member that the reply lacks is None."""

    # What to make of those members of the JSON that are more than plain values.
    _converters: ClassVar[Mapping[str, Callable[[Any], object]]] = {}
    # The attributes of those members whose names are keywords of Python.
    _renamed: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def _of(cls: type[ReplyType], members: dict[str, Any]) -> ReplyType:
        for name, convert in cls._converters.items():
            if name in members:
                members[name] = convert(members[name])
        for name, attribute in cls._renamed.items():
            members[attribute] = members.pop(name)
        return cls(**members)

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in dataclasses.fields(self))
        listed = ", ".join(f"{name}={value!r}" for name, value in values if value is not None)
        return f"{type(self).__name__}({listed})"

    def _repr_svg_(self) -> str | None:
        """What render drew, or the first board that was dealt, or the board of the request."""
        members = vars(self)
        if "svg" in members:
            return str(members["svg"])
        if "boards" in members:
            return picture_of_rows(members["boards"][0].board) if members["boards"] else None
        if "_request" in members and "width" in members:
            side = max(members["width"], members["height"])
            return picture_of_request(members["_request"], members.get("moves"), side)
        return picture_of_rows(members["board"]) if type(members.get("board")) is Board else None


def ask(route: str, reply_class: type[ReplyType], fields: Mapping[str, object]) -> ReplyType:
    request = write_request(fields)
    reply = reply_class._of(exchange(route, request))
    # As text, the request cannot change when the caller's lists or arrays do.
    vars(reply)["_request"] = request
    return reply
