"""A pipeline with options: `--tidy='keep=main rounds=3'`."""

from passopt import api
from passopt.dialects import func
from passopt.transforms.canonicalize import Canonicalize
from passopt.transforms.cse import CSE
from passopt.transforms.symbol_dce import SymbolDCE
from passopt.transforms.symbol_privatize import SymbolPrivatize


@api.pipeline("tidy")
def tidy(manager: api.OpPassManager, *, rounds: int = 10, keep: tuple[str, ...] = ()) -> None:
    """Simplify each function, then drop the unused ones; with `keep`, public ones too."""
    manager.nest(func.Func).add(Canonicalize(max_iterations=rounds), CSE())
    if keep:
        manager.add(SymbolPrivatize(exclude=keep))
    manager.add(SymbolDCE())  # last, because simplifying removes calls


PLUGIN = api.Plugin(tidy, api_version=1)
