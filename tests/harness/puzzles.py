"""A replay that shares no code with the product."""

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def rows_of(text):
    return [[int(cell) for cell in row.split()] for row in text.split("/")]


def text_of(rows):
    return "/".join(" ".join(str(cell) if cell != "" else "_" for cell in row) for row in rows)


def replay(rows, moves):
    rows = [list(row) for row in rows]
    (y, x), = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if not cell]
    for move in moves:
        to_y, to_x = y + STEPS[move][0], x + STEPS[move][1]
        assert min(to_y, to_x) >= 0
        rows[y][x], rows[to_y][to_x] = rows[to_y][to_x], rows[y][x]
        y, x = to_y, to_x
    return rows
