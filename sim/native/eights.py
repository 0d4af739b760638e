"""Eight float32 numbers that compiled code works on side by side, in one instruction where the processor has it.

They take `+`, `-`, `*`, `abs`, `min`, `max` and `math.sqrt`, with each other or with a plain number. `a <= b` gives a
mask with a bit for each place where it holds. The compiler does not find this by itself for loops as short as ours.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Eight = Any
lowest_bit: Callable[[int], int] = trailing_zeros

_FLOATS, _WHOLES = ir.VectorType(ir.FloatType(), 8), ir.VectorType(ir.IntType(32), 8)


class _EightType(types.Type):  # type: ignore[misc]
    pass


_EIGHT = _EightType("eight")
register_model(_EightType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


@intrinsic  # type: ignore[untyped-decorator]
def eight(context: Any, given: Any) -> Any:
    """From a float32 array of that length, or one number eight times."""

    def emit(context: Any, code: Any, signature: Any, values: Any) -> Any:
        if isinstance(given, types.Array):
            return _load(context, code, given, values[0], _FLOATS)
        return _as_eight(context, code, given, values[0])

    return _EIGHT(given), emit


@intrinsic  # type: ignore[untyped-decorator]
def least(context: Any, numbers: Any) -> Any:
    def emit(context: Any, code: Any, signature: Any, values: Any) -> Any:
        left = values[0]
        for apart in (4, 2, 1):
            left = _smaller(code, left, code.shuffle_vector(left, left, _WHOLES([it ^ apart for it in range(8)])))
        return code.fpext(code.extract_element(left, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(_EIGHT), emit


@intrinsic  # type: ignore[untyped-decorator]
def sharing_bits(context: Any, array: Any, bits: Any) -> Any:
    """A mask of the places in an int32 array of eight that have any of these bits."""

    def emit(context: Any, code: Any, signature: Any, values: Any) -> Any:
        wanted = _spread(code, code.trunc(values[1], ir.IntType(32)), _WHOLES)
        shared = code.and_(_load(context, code, array, values[0], _WHOLES), wanted)
        return _mask(code, code.icmp_signed("!=", shared, _WHOLES(None)))

    return types.int64(array, types.int64), emit


def _load(context: Any, code: Any, kind: Any, array: Any, vector: Any) -> Any:
    data = context.make_array(kind)(context, code, array).data
    return code.load(code.bitcast(data, vector.as_pointer()), align=1, typ=vector)


def _spread(code: Any, number: Any, vector: Any) -> Any:
    first = code.insert_element(vector(None), number, ir.IntType(32)(0))
    return code.shuffle_vector(first, first, _WHOLES(None))


def _as_eight(context: Any, code: Any, kind: Any, value: Any) -> Any:
    return value if kind == _EIGHT else _spread(code, context.cast(code, value, kind, types.float32), _FLOATS)


def _mask(code: Any, tests: Any) -> Any:
    return code.zext(code.bitcast(tests, ir.IntType(8)), ir.IntType(64))


def _smaller(code: Any, one: Any, other: Any) -> Any:
    return code.select(code.fcmp_ordered("<", one, other), one, other)


def _of_one(function: Any, name: str) -> None:
    type_callable(function)(lambda context: lambda numbers: _EIGHT if numbers == _EIGHT else None)

    @lower_builtin(function, _EIGHT)  # type: ignore[untyped-decorator]
    def emit(context: Any, code: Any, signature: Any, values: Any) -> Any:
        return code.call(cgutils.get_or_insert_function(code.module, ir.FunctionType(_FLOATS, [_FLOATS]), name), values)


def _of_two(function: Any, work: Callable[[Any, Any, Any], Any], gives: Any = _EIGHT) -> None:
    type_callable(function)(lambda context: lambda one, other: gives if _EIGHT in (one, other) else None)

    def emit(context: Any, code: Any, signature: Any, values: Any) -> Any:
        return work(code, *(_as_eight(context, code, *it) for it in zip(signature.args, values, strict=True)))

    for kinds in ((_EIGHT, _EIGHT), (_EIGHT, types.Number), (types.Number, _EIGHT)):
        lower_builtin(function, *kinds)(emit)


_of_one(abs, "llvm.fabs.v8f32")
_of_one(math.sqrt, "llvm.sqrt.v8f32")
_of_two(operator.add, ir.IRBuilder.fadd)
_of_two(operator.sub, ir.IRBuilder.fsub)
_of_two(operator.mul, ir.IRBuilder.fmul)
_of_two(min, _smaller)
_of_two(max, lambda code, one, other: code.select(code.fcmp_ordered(">", one, other), one, other))
_of_two(operator.le, lambda code, one, other: _mask(code, code.fcmp_ordered("<=", one, other)), types.int64)
