"""Two changes to how numba compiles a kernel: rules that are fixed in advance, and indexes that are never negative."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numba import types
from numba.core import ir, ir_utils
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.core.untyped_passes import IRProcessing

from fairfight.sim.native.records import record

_FIXED = "fixed "


def with_fixed_rules(kind: np.dtype[Any], rules: Mapping[str, int]) -> np.dtype[Any]:
    """The same record type, for records whose field `rules` is known to hold these values.

    Compiled code takes `record.rules.NAME` as that constant, so what is behind an `if` that it fails is never compiled.
    The values travel in the name of one more field, since a function is compiled and cached once for each type.
    """
    fields = {name: kind[name] for name in kind.names or ()}
    label = _FIXED + " ".join(f"{name}={value}" for name, value in sorted(rules.items()))
    return record(**fields, **{label: np.int8})


class KernelCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.add_pass_after(_FixRules, IRProcessing)
        pipeline.passes = [(_LowerUnsigned if it is NativeLowering else it, about) for it, about in pipeline.passes]
        pipeline.finalize()
        return [pipeline]


@register_pass(mutates_CFG=False, analysis_only=False)
class _FixRules(FunctionPass):  # type: ignore[misc]
    _name = "fix_rules"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        names = (name for kind in state.args if isinstance(kind, types.Record) for name in kind.fields)
        label = next((name for name in names if name.startswith(_FIXED)), "")
        fixed = dict(rule.split("=") for rule in label.split()[1:])
        code = state.func_ir
        for block in code.blocks.values():
            for line in block.find_insts(ir.Assign):
                if (name := _attribute(line.value)) in fixed:
                    owner = ir_utils.guard(ir_utils.get_definition, code, line.value.value)
                    if _attribute(owner) == "rules":
                        line.value = ir.Const(int(fixed[name]), line.loc)
        code._definitions = ir_utils.build_definitions(code.blocks)
        return bool(fixed)


def _attribute(value: Any) -> str:
    return str(value.attr) if isinstance(value, ir.Expr) and value.op == "getattr" else ""


class _UnsignedIndexes(Lower):  # type: ignore[misc]
    """A worked-out index does not count from the end, which spares each look-up a test."""

    def lower_getitem(self, kind: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(kind, expression, array, index, self._unsigned(index, signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, self._unsigned(index, signature))

    def _unsigned(self, index: Any, signature: Any) -> Any:
        kind = self.typeof(index.name)
        axes = tuple(kind) if isinstance(kind, types.BaseTuple) else (kind,)
        are_places = all(isinstance(it, types.Integer) and getattr(it, "literal_value", 0) >= 0 for it in axes)
        if not (isinstance(signature.args[0], types.Array) and are_places):
            return signature
        unsigned = types.UniTuple(types.uint64, len(axes)) if isinstance(kind, types.BaseTuple) else types.uint64
        return signature.replace(args=(signature.args[0], unsigned, *signature.args[2:]))


@register_pass(mutates_CFG=True, analysis_only=False)
class _LowerUnsigned(NativeLowering):  # type: ignore[misc]
    _name = "lower_unsigned"
    lowering_class = _UnsignedIndexes
