"""Builds the Python package: compiles the C module, and generates the typed functions."""

import os
import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

FOLDERS = ["src/core", "src/runtime", "src/text", "src/tables", "src/solvers", "src/api",
           "bindings/python/native"]
APP_SOURCES = [f"src/app/{name}.c"
               for name in ["build_report", "csv", "escape", "machine", "writer"]]
# One wheel serves this version of Python and all later ones.
OLDEST_PYTHON = (3, 11)


class BuildPython(build_py):
    def run(self) -> None:
        super().run()
        write_operations = runpy.run_path("bindings/python/generate.py")["write_operations"]
        write_operations(Path("openapi.yaml"), Path(self.build_lib, "taquin"))


class BuildOnAllCores(build_ext):
    """By itself, setuptools compiles the files of one extension one after another."""

    def build_extension(self, extension: Extension) -> None:
        compile_files = self.compiler.compile

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                jobs = [pool.submit(compile_files, [source], **options) for source in sources]
            return [job.result()[0] for job in jobs]

        self.compiler.compile = compile_at_once
        super().build_extension(extension)


def files(pattern: str) -> list[str]:
    return sorted(str(path) for folder in FOLDERS for path in Path(folder).rglob(pattern))


NATIVE = Extension(
    "taquin._native",
    sources=files("*.c") + APP_SOURCES,
    depends=[*files("*.h"), *files("*.bin"), "include/taquin.h"],
    include_dirs=["include", "src"],
    libraries=["cjson", "xxhash", "utf8proc", "m"],
    define_macros=[("_GNU_SOURCE", "1"), ("Py_LIMITED_API", "0x%02x%02x0000" % OLDEST_PYTHON)],
    # These undo the flags of Python's own build, so that the code is that of the C library.
    undef_macros=["NDEBUG", "_FORTIFY_SOURCE"],
    extra_compile_args=["-std=c11", "-O2", "-g0", "-pthread", "-fvisibility=hidden", "-fno-wrapv",
                        "-fno-stack-protector"],
    # The module calls its own taquin functions, even in a process that also has libtaquin.
    extra_link_args=["-pthread", "-Wl,-Bsymbolic"],
    py_limited_api=True)

setup(version=re.findall(r'TAQUIN_VERSION "(.*)"', Path("include/taquin.h").read_text())[0],
      ext_modules=[NATIVE],
      cmdclass={"build_py": BuildPython, "build_ext": BuildOnAllCores},
      options={"bdist_wheel": {"py_limited_api": "cp%d%d" % OLDEST_PYTHON},
               "build": {"build_base": "build/python"}})
