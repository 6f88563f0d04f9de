"""Compiles each module that has a .pxd beside it. Without a C compiler the same source runs."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# A fused multiply-add rounds differently from Python, and both paths must give the same results.
FLAGS = [] if os.name == "nt" else ["-O2", "-g0", "-ffp-contract=off"]


def extensions() -> list[Extension]:
    if os.environ.get("ZHENGWEN_PURE_PYTHON"):
        return []
    sources = [path.with_suffix(".py") for path in sorted(Path("src").rglob("*.pxd"))]
    modules = cythonize(
        [
            Extension(
                ".".join(source.with_suffix("").parts[1:]),
                [source.as_posix()],
                extra_compile_args=FLAGS,
            )
            for source in sources
        ],
        build_dir="build",
        include_path=["src"],
        compiler_directives={"language_level": 3, "annotation_typing": False},
    )
    for module in modules:
        module.optional = True
    return modules


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
