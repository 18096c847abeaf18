"""The names of the package, which imports this on first use."""

from passopt.dialects.llvm.addresses import *
from passopt.dialects.llvm.aggregates import *
from passopt.dialects.llvm.arithmetic import *
from passopt.dialects.llvm.atomics import *
from passopt.dialects.llvm.attributes import *
from passopt.dialects.llvm.calls import *
from passopt.dialects.llvm.casts import *
from passopt.dialects.llvm.constants import *
from passopt.dialects.llvm.control import *
from passopt.dialects.llvm.enums import *
from passopt.dialects.llvm.functions import *
from passopt.dialects.llvm.globals import *
from passopt.dialects.llvm.memory import *
from passopt.dialects.llvm.transfers import *
from passopt.dialects.llvm.types import *
