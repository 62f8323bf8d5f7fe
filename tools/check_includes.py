"""Checks that includes go one way, with no circle between files: check_includes.py [ROOT]"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A layer is a folder of src, or else a folder of the root. These are the steps down from each; a
# file may include its own layer and whatever lies any number of steps below it.
STEPS_DOWN: dict[str, list[str]] = {
    "tests": ["tools"],
    "tools": ["main", "division"],
    "main": ["cli", "http"],
    "bindings": ["api"],
    "cli": ["job"],
    "job": ["api"],
    "http": ["api"],
    "api": ["app"],
    "app": ["include"],
    "division": ["solvers", "text"],
    "solvers": ["tables"],
    "tables": ["runtime"],
    "text": ["runtime"],
    "runtime": ["core"],
    "core": ["include"],
    "include": [],
}
# The one exception: the program may share these stateless helpers with the library.
PROGRAM = {"main", "bindings", "cli", "job", "http", "api", "app"}
SHARED_HELPERS = {"src/core/array.h", "src/core/decimal.h", "src/core/sink.h",
                  "src/core/printable.h", "src/runtime/clock.h", "src/text/quoting.h",
                  "src/text/utf8.h", "src/text/span.h", "src/text/cell.h", "src/text/characters.h",
                  "src/text/moves/playback.h", "src/division/division.h", "src/division/part.h",
                  "src/division/stored_result.h", "src/division/words.h"}

SEARCH_PATH = ["include", "src", "tests"]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.M)

# What each file includes, by paths from the root.
Includes = dict[Path, list[Path]]


def included_by(file: Path, root: Path) -> Iterator[Path]:
    folders = [file.parent, *(root / name for name in SEARCH_PATH)]
    for name in INCLUDE.findall(file.read_text()):
        found = [folder / name for folder in folders if (folder / name).is_file()]
        if found:
            yield found[0].resolve().relative_to(root)


def read_includes(root: Path) -> Includes:
    folders = [*SEARCH_PATH, "tools", "bindings"]
    files = [file for name in folders for file in (root / name).rglob("*.[ch]")]
    return {file.relative_to(root): list(included_by(file, root)) for file in sorted(files)}


def layer_of(file: Path) -> str:
    return Path(file.parts[1]).stem if file.parts[0] == "src" else file.parts[0]


def reaches(upper: str, lower: str) -> bool:
    return upper == lower or any(reaches(step, lower) for step in STEPS_DOWN[upper])


def wrong_directions(includes: Includes) -> Iterator[str]:
    for file, headers in includes.items():
        layer = layer_of(file)
        if layer not in STEPS_DOWN:
            yield f"{file}: {layer} is not a layer; add it to STEPS_DOWN"
            continue
        for header in headers:
            is_excepted = layer in PROGRAM and str(header) in SHARED_HELPERS
            if not is_excepted and not reaches(layer, layer_of(header)):
                yield f"{file}: {layer} must not include {header}"


def circles(includes: Includes) -> Iterator[str]:
    """x.c and x.h count as one. Each circle found is cut, so that the next can show."""
    users: dict[Path, list[Path]] = {}
    for file, headers in includes.items():
        module = file.with_suffix("")
        for used in {header.with_suffix("") for header in headers} - {module}:
            users.setdefault(used, []).append(module)
    while True:
        try:
            TopologicalSorter(dict(sorted(users.items()))).prepare()
            return
        except CycleError as error:
            circle = error.args[1]
            yield "a circle: " + " -> ".join(map(str, circle))
            users[circle[1]].remove(circle[0])


def main() -> int:
    includes = read_includes(Path(sys.argv[1] if len(sys.argv) > 1 else ".").resolve())
    faults = [*wrong_directions(includes), *circles(includes)] if includes else ["no C files here"]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
