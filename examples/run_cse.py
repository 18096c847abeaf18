"""The main job from Python: `python examples/run_cse.py examples/in.ir`."""

import sys

import passopt

module = passopt.parse_file(sys.argv[1])
passopt.run_pipeline(module, "module(func(cse))")
print(module)
