"""The enums of the llvm dialect. Those that are stored as numbers have LLVM's."""

from enum import Enum, Flag


class Overflow(Flag):
    """Promises that an op does not wrap. If it does, its result is poison."""

    none, nsw, nuw = 0, 1, 2


class NoWrap(Flag):
    """The same, of an address computation. `inbounds` implies `nusw`."""

    none, inbounds_flag, nusw, nuw, inbounds = 0, 1, 2, 4, 3


class FastMath(Flag):
    none, nnan, ninf, nsz, arcp, contract, afn, reassoc, fast = 0, 1, 2, 4, 8, 16, 32, 64, 127


class IntegerPredicate(Enum):
    eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge = range(10)


class FloatPredicate(Enum):
    _false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, _true = range(16)


class Ordering(Enum):
    """How an atomic access is ordered with those of other threads."""

    not_atomic, unordered, monotonic, acquire, release, acq_rel, seq_cst = 0, 1, 2, 4, 5, 6, 7


class AtomicKind(Enum):
    xchg, add, sub, _and, nand, _or, _xor, max, min, umax, umin, fadd, fsub, fmax, fmin = range(15)
    uinc_wrap, udec_wrap, usub_cond, usub_sat, fmaximum, fminimum = range(15, 21)


class Linkage(Enum):
    external, available_externally, linkonce, linkonce_odr, weak, weak_odr = range(6)
    appending, internal, private, extern_weak, common = range(6, 11)


class Visibility(Enum):
    default, hidden, protected = range(3)


class UnnamedAddr(Enum):
    """Where the address of a symbol does not matter: nowhere, in this module, or everywhere."""

    default, local_unnamed_addr, unnamed_addr = range(3)


class ComdatKind(Enum):
    any, exactmatch, largest, nodeduplicate, samesize = range(5)


class TailCall(Enum):
    none, tail, musttail, notail = range(4)


class AsmDialect(Enum):
    att, intel = range(2)


# These are only ever written, so they stay words.
CALLING_CONVENTIONS = """
    ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc
    tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc
    arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc spir_funccc spir_kernelcc
    intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc avr_intrcc
    avr_builtincc amdgpu_vscc amdgpu_gscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc amdgpu_hscc
    msp430_builtincc amdgpu_lscc amdgpu_escc aarch64_vectorcallcc aarch64_sve_vectorcallcc
    wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc
""".split()  # noqa: SIM905
