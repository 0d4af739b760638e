"""Teaching numba our records and arrays, through its extension API.

Each field is tagged, so that LLVM knows that writing one never changes another.
"""

import ctypes
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from fairfight.sim.native import machine
from fairfight.sim.native.records import Array, Frozen, Layout, Record, fields_of, layout_of, tail_of

WORD, BYTES = ir.IntType(64), ir.IntType(8).as_pointer()
_ENDLESS = 2**40
"""The length of a tail, which its record does not know."""


class RecordType(types.Type):  # type: ignore[misc]
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        super().__init__(f"{layout.__module__}.{layout.__name__}")


class ArrayType(types.SimpleIterableType):  # type: ignore[misc]
    def __init__(self, item: Layout) -> None:
        self.item, self.name = item, f"Array[{item.__module__}.{item.__name__}]"
        super().__init__(self.name, _IteratorType(self))


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, array: ArrayType) -> None:
        self.array = array
        super().__init__(f"iter({array.name})", type_of(array.item))


_ARRAY = [("address", types.voidptr), ("length", types.int64), ("stride", types.int64)]
register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(lambda manager, kind: models.StructModel(manager, kind, _ARRAY))
register_model(_IteratorType)(
    lambda manager, kind: models.StructModel(
        manager, kind, [("array", kind.array), ("next", types.EphemeralPointer(types.int64))]
    )
)


def type_of(layout: Layout) -> Any:
    """What compiled code sees."""
    if issubclass(layout, Record):
        return RecordType(layout)
    if issubclass(layout, Array | ctypes.Array):
        return ArrayType(layout.item if issubclass(layout, Array) else layout._type_)
    stored = _stored_as(layout)
    return types.float64 if stored in types.real_domain else types.int64 if stored in types.signed_domain else stored


@cache
def _stored_as(layout: Layout) -> Any:
    return numba.from_dtype(np.dtype(layout))


@cache
def signature_of(function: Callable[..., Any]) -> Any:
    def seen_as(hint: Any) -> Any:
        if get_origin(hint) is tuple:
            return types.BaseTuple.from_types([seen_as(part) for part in get_args(hint)])
        return types.none if hint is type(None) else getattr(hint, "numba_type", None) or type_of(layout_of(hint))

    *given, result = map(seen_as, get_type_hints(function, include_extras=True).values())
    return result(*given)


def function_type(context: Any, signature: Any) -> Any:
    """As C would call it, with an array as three words."""
    words = context.get_arg_packer(signature.args).argument_types
    return ir.FunctionType(context.get_value_type(signature.return_type), words)


def call_with(context: Any, code: Any, callee: Any, signature: Any, values: Any) -> Any:
    return code.call(callee, context.get_arg_packer(signature.args).as_arguments(code, values))


def _array(code: Any, address: Any, length: Any, stride: Any) -> Any:
    return cgutils.make_anonymous_struct(code, [address, length, stride])


def _offset(code: Any, address: Any, size: Any) -> Any:
    return code.gep(address, [size], inbounds=True)


def _tagged(code: Any, access: Any, tag: str) -> Any:
    describe = code.module.add_metadata
    kind = describe([tag, describe(["fairfight"]), WORD(0)])
    access.set_metadata("tbaa", describe([kind, kind, WORD(0)]))
    return access


def _load(code: Any, address: Any, kind: Any, tag: str, is_fixed: bool) -> Any:
    value = _tagged(code, code.load(code.bitcast(address, kind.as_pointer()), typ=kind), tag)
    if is_fixed:
        value.set_metadata("invariant.load", code.module.add_metadata([]))
    return value


def _read(context: Any, code: Any, layout: Layout, address: Any, tag: str, is_fixed: bool) -> Any:
    if issubclass(layout, Record):
        return address
    if issubclass(layout, ctypes.Array):
        return _array(code, address, WORD(layout._length_ or _ENDLESS), WORD(ctypes.sizeof(layout._type_)))
    if issubclass(layout, Array):
        words = enumerate((BYTES, WORD, WORD))
        return _array(code, *(_load(code, _offset(code, address, WORD(8 * n)), it, "array", True) for n, it in words))
    stored = _stored_as(layout)
    value = _load(code, address, context.get_data_type(stored), tag, is_fixed)
    return (
        code.trunc(value, ir.IntType(1))
        if stored == types.boolean
        else context.cast(code, value, stored, type_of(layout))
    )


def _write(context: Any, code: Any, layout: Layout, address: Any, tag: str, value: Any) -> None:
    if issubclass(layout, Record):
        cgutils.raw_memmove(code, address, value, WORD(ctypes.sizeof(layout)), 1)
        return
    stored = _stored_as(layout)
    value = context.get_value_as_data(code, stored, context.cast(code, value, type_of(layout), stored))
    _tagged(code, code.store(value, code.bitcast(address, value.type.as_pointer())), tag)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = RecordType

    def generic_resolve(self, kind: RecordType, name: str) -> Any:
        return type_of(fields_of(kind.layout)[name]) if name in fields_of(kind.layout) else None


def _field(code: Any, kind: RecordType, address: Any, name: str) -> tuple[Layout, Any, str]:
    owner = next(base for base in kind.layout.__mro__ if name in vars(base))
    at = _offset(code, address, WORD(getattr(kind.layout, name).offset))
    return fields_of(kind.layout)[name], at, f"{owner.__name__}.{name}"


@lower_getattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _get_field(context: Any, code: Any, kind: RecordType, address: Any, name: str) -> Any:
    return _read(context, code, *_field(code, kind, address, name), issubclass(kind.layout, Frozen))


@lower_setattr_generic(RecordType)  # type: ignore[untyped-decorator]
def _set_field(context: Any, code: Any, signature: Any, values: Any, name: str) -> None:
    if issubclass(signature.args[0].layout, Frozen):
        raise TypeError(f"{signature.args[0]} is frozen, so its {name} cannot be set")
    _write(context, code, *_field(code, signature.args[0], values[0], name), values[1])


def _item_address(code: Any, kind: ArrayType, array: Any, index: Any) -> Any:
    stride = code.extract_value(array, 2) if tail_of(kind.item) else WORD(ctypes.sizeof(kind.item))
    return _offset(code, code.extract_value(array, 0), code.mul(index, stride, flags=["nsw"]))


def _check(code: Any, is_outside: Any) -> None:
    if machine.checks_bounds():
        with cgutils.if_unlikely(code, is_outside):
            cgutils.printf(code, f"An index is out of range in {code.function.name}\n")
            code.call(
                cgutils.get_or_insert_function(code.module, ir.FunctionType(WORD, [BYTES]), "fflush"), [BYTES(None)]
            )
            code.call(cgutils.get_or_insert_function(code.module, ir.FunctionType(ir.VoidType(), []), "abort"), [])


def _item(context: Any, code: Any, kind: ArrayType, array: Any, index: Any) -> Any:
    _check(code, code.icmp_unsigned(">=", index, code.extract_value(array, 1)))
    address, item = _item_address(code, kind, array, index), kind.item
    if issubclass(item, ctypes.Array) and tail_of(item):
        size = WORD(ctypes.sizeof(item._type_))
        return _array(code, address, code.udiv(code.extract_value(array, 2), size), size)
    return _read(context, code, item, address, item.__name__, False)


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_getitem(context: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        if not isinstance(array, ArrayType):
            return None
        return array(array, index) if index == types.slice2_type else type_of(array.item)(array, types.int64)

    return typer


@type_callable(operator.setitem)  # type: ignore[untyped-decorator]
def _type_setitem(context: Any) -> Any:
    return lambda array, index, value: (
        types.none(array, types.int64, type_of(array.item)) if isinstance(array, ArrayType) else None
    )


type_callable(len)(lambda context: lambda array: types.int64 if isinstance(array, ArrayType) else None)
lower_builtin(len, ArrayType)(lambda context, code, signature, values: code.extract_value(values[0], 1))


@lower_builtin(operator.getitem, ArrayType, types.int64)  # type: ignore[untyped-decorator]
def _get_item(context: Any, code: Any, signature: Any, values: Any) -> Any:
    return _item(context, code, signature.args[0], *values)


@lower_builtin(operator.getitem, ArrayType, types.SliceType)  # type: ignore[untyped-decorator]
def _get_slice(context: Any, code: Any, signature: Any, values: Any) -> Any:
    (array, bounds), length = values, code.extract_value(values[0], 1)
    start, stop = code.extract_value(bounds, 0), code.extract_value(bounds, 1)
    is_constant = cgutils.get_or_insert_function(
        code.module, ir.FunctionType(ir.IntType(1), [WORD]), "llvm.is.constant.i64"
    )
    is_open = code.and_(code.call(is_constant, [stop]), code.icmp_signed("==", stop, WORD(2**63 - 1)))
    stop = code.select(is_open, length, stop)  # so that no test is left for when it runs
    _check(code, code.or_(code.icmp_signed("<", start, WORD(0)), code.icmp_signed(">", stop, length)))
    address = _item_address(code, signature.args[0], array, start)
    return _array(code, address, code.sub(stop, start), code.extract_value(array, 2))


@lower_builtin(operator.setitem, ArrayType, types.int64, types.Any)  # type: ignore[untyped-decorator]
def _set_item(context: Any, code: Any, signature: Any, values: Any) -> Any:
    kind, (array, index, value) = signature.args[0], values
    _check(code, code.icmp_unsigned(">=", index, code.extract_value(array, 1)))
    _write(context, code, kind.item, _item_address(code, kind, array, index), kind.item.__name__, value)
    return context.get_dummy_value()


@lower_builtin("getiter", ArrayType)  # type: ignore[untyped-decorator]
def _iterate(context: Any, code: Any, signature: Any, values: Any) -> Any:
    following = cgutils.alloca_once(code, WORD)
    code.store(WORD(0), following)
    return cgutils.make_anonymous_struct(code, [values[0], following])


@lower_builtin("iternext", _IteratorType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_item(context: Any, code: Any, signature: Any, values: Any, result: Any) -> None:
    array, following = (code.extract_value(values[0], n) for n in range(2))
    index = code.load(following)
    is_there = code.icmp_signed("<", index, code.extract_value(array, 1))
    result.set_valid(is_there)
    with code.if_then(is_there):
        result.yield_(_item(context, code, signature.args[0].array, array, index))
        code.store(code.add(index, WORD(1), flags=["nsw"]), following)
