"""Compiles each module that has a .pxd beside it. Without a C compiler the same source runs."""

import os
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Options import get_directive_defaults
from setuptools import Extension, setup

# A fused multiply-add rounds differently from Python, and both paths must give the same results.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]
DIRECTIVES = {"language_level": 3, "annotation_typing": False, "binding": False}
# A page makes thousands of small objects, and the cycle collector's passes over them cost a tenth
# of its time. Cython ignores `no_gc` in a .pxd, so it is passed on as the module's directive.
get_directive_defaults().setdefault("no_gc", False)


def extension(declarations: Path) -> Extension:
    source = declarations.with_suffix(".py")
    name = ".".join(source.with_suffix("").parts[1:])
    no_gc = "@cython.no_gc" in declarations.read_text("utf-8")
    [module] = cythonize(
        Extension(name, [source.as_posix()], extra_compile_args=FLAGS),
        build_dir="build",
        include_path=["src"],
        compiler_directives=DIRECTIVES | {"no_gc": no_gc},
    )
    module.optional = True
    return module


compiled = [] if os.environ.get("ZHENGWEN_PURE_PYTHON") else sorted(Path("src").rglob("*.pxd"))
setup(
    ext_modules=[extension(declarations) for declarations in compiled],
    options={"build_ext": {"parallel": os.cpu_count()}},
)
