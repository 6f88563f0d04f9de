"""Compiles each module that has a .pxd beside it. Without a C compiler the same source runs."""

import gc
import os
import re
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

SHARED = "zhengwen._cython"  # Cython's support code, which each module would otherwise repeat
GCC_FLAGS = [
    "-g0",
    "-fno-plt",  # a page makes a million calls into Python's library
    '-DCYTHON_SMALL_CODE=__attribute__((optimize("O0")))',  # what runs once, on import
    "-ffp-contract=off",  # a fused multiply-add rounds differently from Python
]
# These spend their time in calls to Python, so they get a cheaper optimiser.
LIGHT = re.compile(r"zhengwen\.(_cython|render(?!.words)|content(?!.finger)|metadata(?!\.scanner))")
# These are small, and all loops.
TIGHT = re.compile(r".*\.(forest|table|words|page.text|tokens|spelling|lexicon|names)$")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # it would make each `int` a Python object
    "infer_types": True,
    "binding": False,
    "auto_pickle": False,
    "emit_code_comments": False,
}
CORES = min(os.cpu_count() or 1, 8)


class BuildWithoutLeftovers(build_py):
    """pip keeps build/, where an earlier release's compiled module would hide today's source."""

    def run(self):
        compiled = {module.name for module in self.distribution.ext_modules}
        for path in list(Path(self.build_lib).rglob("*.*")):
            name = path.relative_to(self.build_lib)
            if path.suffix in (".so", ".pyd"):
                is_current = ".".join((*name.parent.parts, name.name.split(".")[0])) in compiled
            else:
                is_current = Path("src", name).exists()
            if not is_current and path.is_file():
                path.unlink()
        super().run()


class BuildAllOrNone(build_ext):
    """The compiled modules call each other in C, so none can stay if one fails."""

    def build_extensions(self):
        translate(self.extensions, self.build_temp)
        if self.compiler.compiler_type != "msvc":
            for module in self.extensions:
                name = module.name  # see docs/install.md
                level = "-O1" if LIGHT.match(name) else "-O3" if TIGHT.match(name) else "-O2"
                module.extra_compile_args = [level, *GCC_FLAGS]
        self.extensions.sort(key=lambda module: -os.path.getsize(module.sources[0]))
        self.parallel = CORES
        super().build_extensions()
        built = [Path(self.get_ext_fullpath(module.name)) for module in self.extensions]
        if not all(path.exists() for path in built):
            for path in built:
                path.unlink(missing_ok=True)

    def build_extension(self, module):
        try:
            super().build_extension(module)
        except Exception:
            Path(self.get_ext_fullpath(module.name)).unlink(missing_ok=True)  # an earlier build's
            raise


def translate(modules, folder):
    """Give each module C as its source."""
    from Cython.Build import cythonize
    from Cython.Compiler.Options import get_directive_defaults

    gc.set_threshold(200_000)  # or Cython spends much of its time in the collector
    get_directive_defaults().setdefault("no_gc", False)
    for no_gc in (True, False):
        group = {module.name: module for module in modules if shuns_collector(module) == no_gc}
        for translated in cythonize(
            list(group.values()),
            build_dir=folder,
            include_path=["src"],
            compiler_directives=DIRECTIVES | {"no_gc": no_gc},
            shared_utility_qualified_name=SHARED,
            nthreads=CORES if len(group) > 1 else 0,
        ):
            group[translated.name].sources = translated.sources


def shuns_collector(module):
    """Cython ignores `no_gc` in a .pxd, so it is passed on as the module's directive.

    A page makes thousands of small objects, and the collector's passes cost a tenth of its time.
    """
    declarations = Path("src", *module.name.split(".")).with_suffix(".pxd")
    return declarations.exists() and "@cython.no_gc" in declarations.read_text("utf-8")


def extensions():
    if os.environ.get("ZHENGWEN_PURE_PYTHON"):
        return []
    stems = [path.with_suffix("") for path in sorted(Path("src").rglob("*.pxd"))]
    sources = {".".join(stem.parts[1:]): [f"{stem.as_posix()}.py"] for stem in stems}
    return [Extension(*named, optional=True) for named in ({SHARED: []} | sources).items()]


if __name__ == "__main__":  # Cython's processes may import this file
    commands = {"build_py": BuildWithoutLeftovers, "build_ext": BuildAllOrNone}
    setup(ext_modules=extensions(), cmdclass=commands)
