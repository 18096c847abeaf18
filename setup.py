"""The build: it adds the grammars' tables, and compiles the hot core if there is a C compiler.

Set PASSOPT_COMPILE=0 to skip compiling, or PASSOPT_COMPILE=1 to make a failure to compile an error.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, ExecError, PlatformError

ROOT = Path(__file__).parent
sys.path.insert(0, str(ROOT))

# Code that runs for every op or every token. Each line here costs build time.
HOT_CORE = {
    "support": "arithmetic float_arithmetic floats graphs integers source strings",
    "grammar": "engine phrases tables",
    "ir": """
        affine affine_flat affine_maps attribute attributes clone constants constraint core
        definition dominance effects elements equivalence fields layouts locations opaque shaped
        signature state symbols types verifier visibility
    """,
    "asm": """
        affine_actions aliases attribute_actions attribute_parser dialect_actions format
        format_elements lines literals names op_actions parser printer scopes syntax templates
        type_actions
    """,
    "define": "construct directives function_syntax invariants structure_checks",
    "rewrite": """
        applicator casts conversion conversion_rewriter dead_code evaluation folding greedy hoisting
        patterns rewriter terms type_converter
    """,
    "pm": "analysis runner",
    "analyses": "dataflow",
    "dialects/affine": "bounds composition syntax validity",
    "dialects/linalg": "indexing syntax",
    "dialects/llvm": "call_syntax syntax",
    "dialects/scf": "syntax",
    "transforms": "redundancy",
}

CHOICE = os.environ.get("PASSOPT_COMPILE", "")


class BuildWithGrammars(build_py):
    def run(self):
        from passopt.grammar.cache import START_SYMBOLS, load_tables

        super().run()
        folder = ROOT / "grammars"
        if not self.editable_mode:
            folder = shutil.copytree(
                folder, Path(self.build_lib, "passopt", "grammars"), dirs_exist_ok=True
            )
        for name in START_SYMBOLS:
            load_tables(name, str(folder))


class BuildInParallel(build_ext):
    def build_extensions(self):
        """Compile the files of the one big extension side by side; setuptools would not."""
        from concurrent.futures import ThreadPoolExecutor

        compile_all = self.compiler.compile

        def compile_each(sources, **options):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                done = pool.map(lambda source: compile_all([source], **options), sources)
                return [path for paths in done for path in paths]

        self.compiler.compile = compile_each
        super().build_extensions()


def can_compile():
    """Try a one-line extension, which needs what the real ones need."""
    from setuptools import Distribution

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        probe.build_lib = probe.build_temp = folder
        try:
            probe.ensure_finalized()
            probe.run()
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def extensions():
    is_wanted = "bdist_wheel" in sys.argv or "build_ext" in sys.argv
    if not is_wanted or CHOICE == "0" or sys.implementation.name != "cpython":
        return []
    if CHOICE != "1" and not can_compile():
        print("passopt: no C compiler was found, so the core will run interpreted", file=sys.stderr)
        return []
    from mypyc.build import mypycify

    paths = [
        f"passopt/{package}/{name}.py"
        for package, names in HOT_CORE.items()
        for name in names.split()
    ]
    modules = mypycify(
        ["--follow-imports=silent", *paths],
        opt_level="2",
        debug_level="0",
        multi_file=True,
        group_name="passopt.native",
    )
    for module in modules:
        module.include_dirs.append("build/passopt")  # where mypyc puts a dotted group's headers
    return modules


setup(
    ext_modules=extensions(),
    cmdclass={"build_py": BuildWithGrammars, "build_ext": BuildInParallel},
)
