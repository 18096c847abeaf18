"""Operations on vectors of any rank."""

from passopt.dialects.vector import (
    attributes,
    contraction,
    elements,
    masks,
    memory,
    printing,
    reductions,
    reshapes,
    slices,
    transfers,
)
from passopt.dialects.vector.attributes import *
from passopt.dialects.vector.contraction import *
from passopt.dialects.vector.elements import *
from passopt.dialects.vector.masks import *
from passopt.dialects.vector.memory import *
from passopt.dialects.vector.printing import *
from passopt.dialects.vector.reductions import *
from passopt.dialects.vector.reshapes import *
from passopt.dialects.vector.slices import *
from passopt.dialects.vector.transfers import *
from passopt.ir.dialect import Dialect

DIALECT = Dialect(
    "vector",
    *(attributes, contraction, elements, masks, memory, printing),
    *(reductions, reshapes, slices, transfers),
)
