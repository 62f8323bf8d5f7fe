"""Requests and replies as JSON, which is how they pass to and from the C module."""

import json
import numbers
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native


class Error(ValueError):
    """A refused request. Its text names the cause.

    `code` is the kind of problem, such as "invalid_board". `field` is the argument at fault, and
    `index` is the place of a bad board in its array. Each of these two may be None.
    """

    __module__ = "taquin"

    def __init__(self, detail: str, code: str = "invalid_field", field: str | None = None,
                 index: int | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.field = field
        self.index = index


def _as_list(value: Any) -> Any:
    """Converts what JSON lacks: the arrays and numbers of NumPy and its like, and sequences."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a value of the type {type(value).__name__}")


_encode = json.JSONEncoder(default=_as_list, separators=(",", ":"), allow_nan=False).encode
_decode = json.JSONDecoder().raw_decode
# That decoder is all C, and so does not hear Ctrl-C. This one enters Python at every number.
_decode_long = json.JSONDecoder(parse_int=lambda digits: int(digits)).raw_decode
LONG_REPLY_CHARACTERS = 1 << 19


def _refuse_unwritable(field: str, value: object) -> None:
    try:
        _encode(value)
    except TypeError as cause:
        raise Error(f"'{field}' cannot hold {cause}", field=field) from None
    except (ValueError, RecursionError):
        raise Error(f"'{field}' cannot hold NaN, an infinity or itself; for a blank cell or an "
                    "absent field, use None", field=field) from None


def write_request(fields: Mapping[str, object]) -> str:
    """A field whose value is None counts as not given."""
    # JSON would round a long number, and a number is the same seed as its digits.
    if "seed" in fields and isinstance(fields["seed"], numbers.Integral):
        fields = {**fields, "seed": str(fields["seed"])}
    try:
        return _encode(fields)
    except (TypeError, ValueError, RecursionError):
        for field, value in fields.items():
            _refuse_unwritable(field, value)
        raise


def read_reply(text: str, index: int | None = None) -> dict[str, Any]:
    """Raises Error if the text is a refusal."""
    decode = _decode if len(text) < LONG_REPLY_CHARACTERS else _decode_long
    reply: dict[str, Any] = decode(text)[0]
    if "error" in reply:
        problem = reply["error"]
        raise Error(problem["detail"], problem["code"], problem.get("field"), index)
    return reply


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def exchange(route: str, request: str) -> dict[str, Any]:
    return read_reply(_native.call(is_main_thread(), route, request))


def load_table(name: str | None = None) -> None:
    """Makes a table ready now, such as "5x5", and builds it first if its file is missing.

    Without a name, it does so for all the default tables.
    """
    read_reply(_native.load_table(is_main_thread(), name))
