"""This computer, as LLVM sees it: what code is made for, and where it is loaded."""

import os
from functools import cache
from typing import Any

from llvmlite import binding as llvm


def checks_bounds() -> bool:
    """If so, an index out of range names its function and ends the process."""
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


@cache
def processor() -> tuple[str, str, str]:
    """The system, the processor's name and its instructions. Code runs only where all three are the same."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot tell on some systems, and then goes by the name
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    system, name, features = processor()
    kind = llvm.Target.from_triple(system)
    placing = "static" if kind.name.startswith("x86") else "pic" if kind.name.startswith("ppc") else "default"
    return kind.create_target_machine(name, features, opt=3, reloc=placing, codemodel="jitdefault", jit=True)


def loaded(code: bytes) -> Any:
    """Object code, made ready to run for as long as the result is kept."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
