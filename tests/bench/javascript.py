"""The JavaScript package's speed, in Node and in Chromium: javascript.py BOARDS

BOARDS is empty, or names a file with a 5x5 board and `# LENGTH` on each line.
"""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness.browser import Page
from harness.package import StaticServer, install_package, output_of

MEASURE = """Promise.all([import("{entry}"), import("./package.js")])
    .then(([{{ createTaquin }}, {{ measure }}]) => measure(createTaquin, {known}))
    .then({report})"""


def main() -> None:
    text = Path(sys.argv[1]).read_text() if sys.argv[1] else ""
    known = json.dumps([{"board": board, "length": int(length)}
                        for board, length in re.findall(r"^(\d[^#\n]*)# *(\d+)", text, re.M)])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install_package(folder)
        shutil.copy(Path(__file__).with_name("package.js"), folder)
        source = MEASURE.format(entry="taquin", known=known, report="console.log")
        print("Node", output_of(folder, "node", "-e", source), sep="\n")
        page = Page()
        try:
            with StaticServer(folder) as files:
                page.driver.get(files.url)
                page.driver.set_script_timeout(100)
                source = MEASURE.format(entry="./node_modules/taquin/index.js", known=known,
                                        report="arguments[0]")
                print("Chromium", page.driver.execute_async_script(source), sep="\n")
        finally:
            page.driver.quit()


if __name__ == "__main__":
    main()
