# Read by both passopt-lit and LLVM's lit, which define `config`.
# ruff: noqa: F821

import os
import shlex
import shutil
import sys
from pathlib import Path

import lit.formats

here = Path(__file__).resolve().parent
repository = here.parents[1]

config.name = "passopt"
config.suffixes = [".mlir"]
config.excludes = ["Inputs"]
config.test_format = lit.formats.ShTest()
config.test_exec_root = repository / "build" / "lit"

config.substitutions.append(("%plugins", shlex.quote(str(repository / "registry_plugins"))))
config.substitutions.append(("%python", shlex.quote(sys.executable)))
if "PYTHONPATH" in os.environ:
    config.environment["PYTHONPATH"] = os.environ["PYTHONPATH"]

# passopt is installed beside Python. LLVM's lit also needs LLVM's FileCheck, not and count.
path = [config.environment["PATH"], os.path.dirname(sys.executable)]
if mlir_opt := shutil.which("mlir-opt-22"):
    llvm = Path(mlir_opt).resolve().parents[1]
    path.insert(0, str(llvm / "bin"))
    config.available_features |= {"mlir-opt", "mlir-opt-22"}
    libraries = [llvm / "lib" / f"libmlir_{name}_utils.so" for name in ("runner", "c_runner")]
    if all(file.exists() for file in [llvm / "bin" / "mlir-runner", *libraries]):
        config.available_features.add("mlir-runner")
        config.substitutions.append(("%runner_libs", shlex.quote(",".join(map(str, libraries)))))
config.environment["PATH"] = os.pathsep.join(path)
