"""Draws mean length against the mean time for each size: plot.py BENCH_BIG FILE"""

import math
import re
import subprocess
import sys
from collections.abc import Iterator

BOARD_COUNTS = {5: 12, 6: 6, 7: 5, 10: 4, 20: 2, 100: 1}
LIMITS_MS = [0, 1, 2, 5, 20, 50, 200, 1000, 3000]
TICKS_MS = [0.5, 5, 50, 500, 3000]
WIDTH, HEIGHT = 300, 190


def numbers_after(word: str, report: str) -> list[float]:
    return [float(number) for number in re.findall(word + r" +([\d.]+)", report)]


def x_of(ms: float) -> float:
    return 85 + 195 * math.log(ms / TICKS_MS[0], TICKS_MS[-1] / TICKS_MS[0])


def panel(side: int, lengths: list[float], times_ms: list[float]) -> Iterator[str]:
    low, high = min(lengths), max(lengths)
    xs = [max(x_of(ms), 67) for ms in times_ms]
    ys = [145 - 105 * (length - low) / (high - low or 1) for length in lengths]
    points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys))
    yield f'<text x="175" y="22" font-weight="bold">{side}x{side}</text>'
    yield '<path d="M67 32V153H288" fill="none" stroke="#999"/>'
    yield f'<polyline points="{points}" fill="none" stroke="#14655e" stroke-width="2"/>'
    for x, y in zip(xs, ys):
        yield f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3" fill="#14655e"/>'
    for tick in TICKS_MS:
        yield f'<text x="{x_of(tick):.0f}" y="169">{tick}</text>'
    for y, length in (44, high), (149, low):
        yield f'<text x="62" y="{y}" text-anchor="end">{length:,.{int(high < 1000)}f}</text>'


with open(sys.argv[2], "w") as out:
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {3 * WIDTH} {2 * HEIGHT + 20}" '
          'font-family="sans-serif" font-size="11" text-anchor="middle">\n'
          '<rect width="100%" height="100%" fill="white"/>\n'
          f'<text x="50%" y="{2 * HEIGHT + 8}">mean length against milliseconds</text>', file=out)
    for index, (side, count) in enumerate(BOARD_COUNTS.items()):
        report = subprocess.check_output([sys.argv[1], *map(str, [side, count, *LIMITS_MS])],
                                         text=True)
        print(report, end="", flush=True)
        print(f'<g transform="translate({index % 3 * WIDTH} {index // 3 * HEIGHT})">',
              *panel(side, numbers_after("length", report), numbers_after("took", report)), "</g>",
              sep="\n", file=out)
    print("</svg>", file=out)
