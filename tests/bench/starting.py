"""What building the default tables and starting up cost."""

import subprocess
import tempfile
import time
from pathlib import Path

from harness.server import BINARY, RANDOM_4X4, Server

with tempfile.TemporaryDirectory() as folder:
    started = time.monotonic()
    with Server("--tables", folder) as server:
        print(f"ready {time.monotonic() - started:.1f} s after a first start")
        server.wait_for_default_tables()
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
        print(f"default tables built in {time.monotonic() - started:.1f} s:",
              f"{size / 1e6:.0f} MB on disk,",
              f"{server.metric('process_resident_memory_bytes') / 1e6:.0f} MB resident")
    started = time.monotonic()
    with Server("--tables", folder):
        print(f"ready {time.monotonic() - started:.2f} s after a warm start")
    for words, text in [("scatter", RANDOM_4X4), ("solve --mode staged", RANDOM_4X4),
                        ("magic-board", "26845731"), ("solve", RANDOM_4X4)]:
        started = time.monotonic()
        subprocess.run([BINARY, *words.split(), "--tables", folder], input=text.encode(),
                       stdout=subprocess.DEVNULL, check=True)
        print(f"taquin {words}: {1000 * (time.monotonic() - started):.0f} ms from start to exit")
