"""The LLVM code for each of `instructions.py`."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from fairfight.sim.native import instructions
from fairfight.sim.native.lowering import WORD, ArrayType, RecordType

_LANE = ir.IntType(32)
_FLOATS, _WHOLES, _WORDS = (ir.VectorType(kind, 8) for kind in (ir.FloatType(), _LANE, WORD))
_BYTES = ir.VectorType(ir.IntType(8), 64)


class _EightType(types.Type):  # type: ignore[misc]
    pass


_EIGHT = instructions.Eight.numba_type = _EightType("eight")  # type: ignore[attr-defined]
register_model(_EightType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _emits(function: Any, gives: Any, *forms: tuple[Any, ...]) -> Callable[[Callable[..., Any]], None]:
    """Each form has a class of types for each argument. The emitter is given the builder, and then their values."""

    def register(emit: Callable[..., Any]) -> None:
        def typed(*given: Any) -> Any:
            return gives if any(all(map(isinstance, given, form)) for form in forms) else None

        typers = (lambda a: typed(a)), (lambda a, b: typed(a, b)), (lambda a, b, c: typed(a, b, c))
        type_callable(function)(lambda context: typers[len(forms[0]) - 1])

        def lower(context: Any, code: Any, signature: Any, values: Any) -> Any:
            given = zip(signature.args, values, strict=True)
            return emit(code, *(_as_eight(context, code, *it) if gives == _EIGHT else it[1] for it in given))

        for form in forms:
            lower_builtin(function, *form)(lower)

    return register


def _spread(code: Any, number: Any, vector: Any) -> Any:
    first = code.insert_element(vector(None), number, _LANE(0))
    return code.shuffle_vector(first, first, ir.VectorType(_LANE, vector.count)(None))


def _load(code: Any, array: Any, vector: Any) -> Any:
    return code.load(code.bitcast(code.extract_value(array, 0), vector.as_pointer()), align=1, typ=vector)


def _as_eight(context: Any, code: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, ArrayType):
        return _load(code, value, _FLOATS)
    return value if kind == _EIGHT else _spread(code, context.cast(code, value, kind, types.float32), _FLOATS)


def _mask(code: Any, tests: Any) -> Any:
    return code.zext(code.bitcast(tests, ir.IntType(8)), WORD)


def _smaller(code: Any, one: Any, other: Any) -> Any:
    return code.select(code.fcmp_ordered("<", one, other), one, other)


def _larger(code: Any, one: Any, other: Any) -> Any:
    return code.select(code.fcmp_ordered(">", one, other), one, other)


for _function, _emit in {
    operator.add: ir.IRBuilder.fadd,
    operator.sub: ir.IRBuilder.fsub,
    operator.mul: ir.IRBuilder.fmul,
    instructions.smaller: _smaller,
    instructions.larger: _larger,
}.items():
    _emits(_function, _EIGHT, (_EightType, _EightType), (_EightType, types.Number))(_emit)
_emits(instructions.eight, _EIGHT, (ArrayType,), (types.Number,))(lambda code, numbers: numbers)
_emits(instructions.lowest_bit, types.int64, (types.Integer,))(lambda code, mask: code.cttz(mask, cgutils.false_bit))


@_emits(operator.le, types.int64, (_EightType, _EightType))
def _at_most(code: Any, one: Any, other: Any) -> Any:
    return _mask(code, code.fcmp_ordered("<=", one, other))


def _of_each(name: str, code: Any, numbers: Any) -> Any:
    kind = ir.FunctionType(_FLOATS, [_FLOATS])
    return code.call(cgutils.get_or_insert_function(code.module, kind, f"llvm.{name}.v8f32"), [numbers])


_emits(abs, _EIGHT, (_EightType,))(partial(_of_each, "fabs"))
_emits(instructions.root, _EIGHT, (_EightType,))(partial(_of_each, "sqrt"))


def _folded(join: Callable[..., Any], code: Any, left: Any) -> Any:
    for apart in (4, 2, 1):
        left = join(code, left, code.shuffle_vector(left, left, _WHOLES([it ^ apart for it in range(8)])))
    return code.fpext(code.extract_element(left, _LANE(0)), ir.DoubleType())


_emits(instructions.least, types.float64, (_EightType,))(partial(_folded, _smaller))
_emits(instructions.total, types.float64, (_EightType,))(partial(_folded, ir.IRBuilder.fadd))


@_emits(instructions.put, types.none, (ArrayType, _EightType))
def _put(code: Any, array: Any, numbers: Any) -> None:
    code.store(numbers, code.bitcast(code.extract_value(array, 0), _FLOATS.as_pointer()), align=1)


@_emits(instructions.sharing_bits, types.int64, (ArrayType, types.Integer))
def _sharing_bits(code: Any, array: Any, bits: Any) -> Any:
    shared = code.and_(_load(code, array, _WHOLES), _spread(code, code.trunc(bits, _LANE), _WHOLES))
    return _mask(code, code.icmp_signed("!=", shared, _WHOLES(None)))


@_emits(instructions.bytes_between, types.int64, (ArrayType, types.Integer, types.Integer))
def _bytes_between(code: Any, array: Any, low: Any, high: Any) -> Any:
    low, width = (_spread(code, code.trunc(it, _BYTES.element), _BYTES) for it in (low, code.sub(high, low)))
    return code.bitcast(code.icmp_unsigned("<=", code.sub(_load(code, array, _BYTES), low), width), WORD)


@_emits(instructions.highest_bit, types.int64, (types.Integer,))
def _highest_bit(code: Any, mask: Any) -> Any:
    return code.sub(WORD(63), code.ctlz(mask, cgutils.false_bit))


@_emits(instructions.count_eight, types.int64, (types.Integer,) * 3)
def _count_eight(code: Any, *given: Any) -> Any:
    def lanes(numbers: Iterable[int]) -> Any:
        return _WORDS(list(numbers))

    counter, draws, threshold = (_spread(code, value, _WORDS) for value in given)
    bits = code.add(counter, lanes(ahead * instructions.STEP % 2**64 for ahead in range(1, 9)))
    for shift, factor in ((30, instructions.FIRST_MIX), (27, instructions.SECOND_MIX), (31, 1)):
        bits = code.mul(code.xor(bits, code.lshr(bits, lanes([shift] * 8))), lanes([factor] * 8))
    drawn = code.shl(code.lshr(bits, lanes([2] * 8)), lanes([1] * 8))
    found = code.and_(code.icmp_signed(">=", drawn, threshold), code.icmp_signed("<", lanes(range(8)), draws))
    return code.ctpop(_mask(code, found))


@_emits(instructions.clear, types.none, (RecordType, types.Integer))
def _clear(code: Any, start: Any, size: Any) -> None:
    cgutils.memset(code, start, size, 0)


@_emits(instructions.copy_bytes, types.none, (RecordType, RecordType, types.Integer))
def _copy_bytes(code: Any, to: Any, source: Any, size: Any) -> None:
    cgutils.raw_memcpy(code, to, source, size, 1)
