"""Compiles the engine's core. Without a C compiler the install goes on, and the source runs."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_namespace_packages, setup

ENGINE = Path("tttlang/engine")
typed = sorted(Path("tttlang").rglob("*.pxd"))
sources = [path.with_suffix(".py") for path in typed] + [ENGINE / "gil.pyx"]
# Fused multiplication would make the network's table differ from one processor to another.
flags = [] if os.name == "nt" else ["-ffp-contract=off", "-fvisibility=hidden"]
if flags and "-fsanitize" not in os.environ.get("CFLAGS", ""):
    flags += ["-O3", "-g0"]


def native_extension(binding: Path) -> Extension:
    """A core that is written in C: its `native.pyx`, with the `c` folder beside that."""
    folders = [binding.parent / "c", ENGINE / "c"]
    return Extension(
        ".".join(binding.with_suffix("").parts),
        [path.as_posix() for path in (binding, *sorted(folders[0].glob("*.c")))],
        include_dirs=[folder.as_posix() for folder in folders],
        depends=[path.as_posix() for folder in folders for path in folder.glob("*.h")],
    )


# Cython's support code takes longer to compile than most modules do, so they share one copy.
support = Extension("tttlang.engine.cython_support", [])
extensions = cythonize(
    [*map(native_extension, sorted(ENGINE.glob("*/native.pyx"))), support]
    + [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sources],
    build_dir="build/cython",
    shared_utility_qualified_name=support.name,
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "auto_pickle": False,
        "binding": False,
    },
)
for extension in extensions:
    # cythonize() passes neither of these on.
    extension.optional = True
    extension.extra_compile_args = flags

packages = find_namespace_packages(include=["tttlang*"], exclude=["*.__pycache__", "*.c"])
setup(
    packages=[*packages, "tttlang.grammar"],
    ext_modules=extensions,
    options={"build_ext": {"parallel": os.cpu_count()}},
)
