"""Compiling a kernel: numba turns each function into LLVM's code, and LLVM optimises them together as one program.

Left alone, numba optimises each function with everything that it calls, and turns all that into machine code, at every
level of calls. That takes minutes for a kernel made of many small rules, and its result cannot be shipped.
This is the only module that leans on numba's private parts, and the reason that only the tested version is allowed.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from fairfight.sim.native import emitting, machine  # noqa: F401 (it registers the instructions)
from fairfight.sim.native.lowering import call_with, function_type, signature_of

Part = Callable[..., Any]
_NUMBAS_OWN = re.compile(r"_?(numba|NRT|Py)")


def object_code(entries: Sequence[Part], parts: Mapping[Part, str], vectorise: bool) -> bytes:
    """Loops that go round only a few times are quicker, and smaller, if they are not unrolled or vectorised."""
    by_symbol = {_declare(part): part for part in parts}
    whole, libraries, needed = llvm.parse_assembly(""), set(), list(entries)
    for part in needed:
        modules, called = _lowered(part, parts[part])
        for module in modules:
            needed += [by_symbol[it.name] for it in module.functions if by_symbol.get(it.name, part) not in needed]
            whole.link_in(module, preserve=True)
        libraries |= called
    for library in sorted(libraries, key=lambda library: library.get_llvm_str()):
        whole.link_in(library._get_module_for_linking(), preserve=True)
    for symbol in (*whole.functions, *whole.global_variables):
        if not symbol.is_declaration and not symbol.name.startswith("llvm."):
            symbol.linkage = "internal"
    for part in entries:
        function = whole.get_function(_declare(part))
        function.name, function.linkage = part.__name__, "external"
    target, options = machine.target(), llvm.create_pipeline_tuning_options(speed_level=3)
    whole.triple, whole.data_layout = target.triple, str(target.target_data)
    options.loop_unrolling = options.loop_vectorization = options.loop_interleaving = vectorise
    builder = llvm.create_pass_builder(target, options)
    builder.getModulePassManager().run(whole, builder)
    if borrowed := [it.name for it in whole.functions if it.is_declaration and _NUMBAS_OWN.match(it.name)]:
        raise TypeError(f"a kernel is loaded without numba, so it cannot call {', '.join(borrowed)}")
    code: bytes = target.emit_object(whole)
    return code


@cache
def _declare(part: Part) -> str:
    """Teach numba to call it by the symbol that this returns."""
    symbol, signature = f"{part.__module__}.{part.__qualname__}", signature_of(part)
    infer_global(part, types.Function(type(symbol, (ConcreteTemplate,), {"key": part, "cases": [signature]})))

    @lower_builtin(part, *signature.args)  # type: ignore[untyped-decorator]
    def call(context: Any, code: Any, _: Any, values: Any) -> Any:
        callee = cgutils.get_or_insert_function(code.module, function_type(context, signature), symbol)
        return call_with(context, code, callee, signature, values)

    return symbol


@cache
def _lowered(part: Part, inlining: str) -> tuple[list[Any], set[Any]]:
    """Its modules, and the libraries of numba's own that they call."""
    context, signature, flags = cpu_target.target_context, signature_of(part), compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.forceinline = True
    flags.error_model, flags.nrt, flags.boundscheck = "numpy", False, False
    library = _Unlinked(context.codegen(), part.__name__)
    result = compiler.compile_extra(
        cpu_target.typing_context, context, part, signature.args, signature.return_type, flags, {}, library
    )
    module = context.create_module("wrapper")
    wrapper = ir.Function(module, function_type(context, signature), _declare(part))
    wrapper.attributes.update(filter(None, ("nounwind", inlining)))
    if signature.return_type == types.boolean:  # C reads a whole byte
        wrapper.return_value.add_attribute("zeroext")
    code = ir.IRBuilder(wrapper.append_basic_block())
    values = context.get_arg_packer(signature.args).from_arguments(code, wrapper.args)
    inner = context.declare_function(module, result.fndesc)
    code.ret(context.call_conv.call_function(code, inner, signature.return_type, signature.args, values)[1])
    return [llvm.parse_assembly(str(it)) for it in (*library.modules, module)], set(library._linking_libraries)


class _Unlinked(JITCodeLibrary):  # type: ignore[misc]
    """It only collects what numba gives it."""

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.modules: list[Any] = []

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(module)
