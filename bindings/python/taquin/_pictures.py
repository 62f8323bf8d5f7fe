"""The pictures that a notebook shows. A function returns None where there is none to show."""

import json
from collections.abc import Mapping
from typing import Any

from ._exchange import Error, exchange, write_request

MAX_CELL_PX = 64
MIN_CELL_PX = 4
SIDE_PX = 400

# The fields of a request that say what its board is, and how its moves are written.
BOARD_FIELDS = ("board", "scramble", "from_solution", "goal", "width", "height", "blank",
                "notation", "mover", "metric")


def _draw(fields: Mapping[str, object], side: int) -> str | None:
    cell_px = max(MIN_CELL_PX, min(MAX_CELL_PX, SIDE_PX // max(side, 1)))
    try:
        svg: str = exchange("render", write_request({**fields, "cell_px": cell_px}))["svg"]
    except Error:
        return None
    return svg


def picture_of_rows(rows: list[list[Any]]) -> str | None:
    """A board by itself. It is its own goal, so that any labels are accepted."""
    is_numeric = all(isinstance(label, int) for row in rows for label in row)
    side = max([len(rows), *map(len, rows)])
    return _draw({"board": rows, "goal": rows, "blank": 0 if is_numeric else None}, side)


def picture_of_request(request: str, moves: str | None, side: int) -> str | None:
    """A request's board, playing `moves` or else the request's own.

    If those are illegal or too many to draw, the board stands still.
    """
    asked = json.loads(request)
    still = {field: asked.get(field) for field in BOARD_FIELDS} | {"tint": True}
    played = still | {"moves": asked.get("moves") if moves is None else moves}
    return _draw(played, side) or _draw(still, side)
