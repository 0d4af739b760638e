"""Records: memory that Python lays out and fills, and that compiled code plays on.

A record is declared once, as a typed class. mypy checks its fields, and its layout in memory follows from them:

    @record
    class Squad(Record):
        standing: int                              # 64 bits. Also float, bool, Int32, and another record
        cards: Annotated[Array[int], 4]            # so many, within the record
        figures: Array[Figure]                     # any number, kept elsewhere
        counters: Annotated[Array[Int32], TAIL]    # only last: as many as the array of these records has room for

Compiled code handles records and arrays by reference, and reads every whole number as an `int`.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from mmap import mmap
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numpy.typing import NDArray

Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
Float32 = Annotated[float, ctypes.c_float]
TAIL = 0

Item = TypeVar("Item")
Made = TypeVar("Made", bound="Record")
Layout = Any
"""A ctypes type."""

_NUMBERS = {int: ctypes.c_int64, float: ctypes.c_double, bool: ctypes.c_bool, np.uint64: ctypes.c_uint64}
_CACHE_LINE = 64

if TYPE_CHECKING:  # mypy would let a ctypes structure have any field at all

    class _Structure:
        __hash__: ClassVar[Any]  # or it takes a record's class to be unfit for `cache`

else:
    _Structure = ctypes.Structure


class Record(_Structure):
    """Every field that is not given is 0."""

    def __init__(self, **fields: Any) -> None:
        fill(self, **fields)


class Frozen(Record):
    """A record that compiled code only reads, which lets the compiler read each field once."""


class Array(_Structure, Generic[Item]):
    """An index is never counted from the end. One out of range reads other memory, unless bounds are checked."""

    _fields_: ClassVar = [
        ("address", ctypes.c_int64),
        ("length", ctypes.c_int64),
        ("stride", ctypes.c_int64),
        ("owner", ctypes.py_object),
    ]
    item: ClassVar[Layout]
    address: int
    length: int
    stride: int

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Array[Item]: ...
    def __getitem__(self, index: Any) -> Any:
        places = range(self.length)[index]
        if isinstance(places, range):
            return _pointing(type(self), self.address + places.start * self.stride, len(places), self.stride, self)
        found = self.item.from_address(self.address + places * self.stride)
        return found if isinstance(found, Record | ctypes.Array) else found.value

    def __setitem__(self, index: int, value: Item) -> None:
        (self.item * 1).from_address(self.address + range(self.length)[index] * self.stride)[0] = value

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(self.length))


def record(kind: type[Made]) -> type[Made]:
    hints = get_type_hints(kind, include_extras=True)
    kind._fields_ = [(name, layout_of(hints[name])) for name in kind.__annotations__]  # type: ignore[attr-defined]
    return kind


@cache
def fields_of(kind: type[Record]) -> Mapping[str, Layout]:
    return dict(field for base in reversed(kind.__mro__) for field in vars(base).get("_fields_", ()))


def layout_of(hint: Any) -> Layout:
    if get_origin(hint) is Annotated:
        inner, *sizes = get_args(hint)
        if get_origin(inner) is not Array:
            return sizes[0]
        layout = layout_of(get_args(inner)[0])
        for size in reversed(sizes):
            layout *= size
        return layout
    if get_origin(hint) is Array:
        (item,) = get_args(hint)
        return _array_of(layout_of(get_args(item)[0]) * TAIL if get_origin(item) is Array else layout_of(item))
    return _NUMBERS.get(hint, hint)


@cache
def _array_of(item: Layout) -> Layout:
    return type("Array", (Array,), {"item": item})


def tail_of(layout: Layout) -> Layout | None:
    """The kind of item in its tail, if it has one. A row of an `Array[Array[...]]` is all tail."""
    if issubclass(layout, Record):
        return tail_of([*fields_of(layout).values()][-1])
    return layout._type_ if issubclass(layout, ctypes.Array) and layout._length_ == TAIL else None


def fill(made: Record, /, **fields: Any) -> None:
    """Set fields by name. An array within the record is filled from its start."""
    layouts = fields_of(type(made))
    for name, value in fields.items():
        if issubclass(layouts[name], ctypes.Array):
            getattr(made, name)[: len(value)] = list(value)
        else:
            setattr(made, name, as_array(layouts[name], value) if issubclass(layouts[name], Array) else value)


def as_array(layout: Layout, items: NDArray[Any] | Sequence[Any] | Array[Any]) -> Any:
    """The memory of a NumPy array is shared, and any other items are copied."""
    if isinstance(items, Array):
        return items
    size = ctypes.sizeof(tail_of(layout.item) or layout.item)
    if not isinstance(items, np.ndarray):
        copies = (layout.item * len(items))(*items)
        return _pointing(layout, ctypes.addressof(copies), len(items), size, copies)
    if items.itemsize != size or not items.flags.c_contiguous:
        raise TypeError(f"an array of {items.dtype} does not lie in memory as one of {layout.item.__name__} does")
    return _pointing(layout, items.ctypes.data, len(items), items.strides[0], items)


def _pointing(layout: Layout, address: int, length: int, stride: int, owner: Any) -> Any:
    return layout(address, length, stride, [owner])  # ctypes would try to convert a bare object of its own


def alone(made: Made) -> Array[Made]:
    """An array that holds this very record."""
    array: Array[Made] = _pointing(_array_of(type(made)), address_of(made), 1, size_of(type(made)), made)
    return array


def shared(items: NDArray[Any]) -> Array[Any]:
    """Tells mypy that an entry takes it as it is."""
    return items  # type: ignore[return-value]


def columns(kind: type[Record], count: int | tuple[int, ...]) -> NDArray[Any]:
    """Blank records, to be filled a field at a time with NumPy."""
    return np.zeros(count, _dtype_of(kind))


@cache
def _dtype_of(kind: type[Record]) -> np.dtype[Any]:
    return np.dtype(kind)


def as_numpy(items: Array[Any]) -> NDArray[Any]:
    """The same memory, which must outlast this. For records without a tail, or rows of numbers."""
    memory: Any = (ctypes.c_char * (len(items) * items.stride)).from_address(items.address)
    tail = tail_of(items.item)
    return np.frombuffer(memory, tail).reshape(len(items), -1) if tail else np.frombuffer(memory, _dtype_of(items.item))


def as_rows(records: Array[Any]) -> list[tuple[Any, ...]]:
    """A copy of records whose last field is a tail, each as the tuple of its fields."""
    *fields, (name, tail) = fields_of(records.item).items()
    length = (records.stride - ctypes.sizeof(records.item)) // ctypes.sizeof(tail._type_)
    kind = np.dtype([*fields, (name, tail._type_, (length,))], align=True)
    rows: list[tuple[Any, ...]] = np.frombuffer(
        ctypes.string_at(records.address, len(records) * records.stride), kind
    ).tolist()
    return rows


Size = int | tuple[int, int]
"""How many items, and how many each has in its tail."""


class Room:
    """One piece of blank memory, shared out among the arrays of some records. What is never touched costs nothing."""

    def __init__(self, start: int = 0) -> None:
        self.size = start

    def reserve(self, kind: type[Record], **sizes: Size) -> list[tuple[str, int, int, int]]:
        """Returns the shares, for `hand_out`."""
        shares = []
        for name, size in sizes.items():
            item, (count, tail) = fields_of(kind)[name].item, size if isinstance(size, tuple) else (size, 0)
            stride = ctypes.sizeof(item) + (tail and tail * ctypes.sizeof(tail_of(item)))  # type: ignore[arg-type]
            stride += -stride % ctypes.alignment(item)
            self.size += -self.size % (_CACHE_LINE if count else 1)
            shares.append((name, self.size, count, stride))
            self.size += count * stride
        return shares

    def open(self, kind: type[Made]) -> Made:
        """The record at its start."""
        self._memory = mmap(-1, self.size)  # NumPy's own zeros would be cleared 2 MB at a time
        made: Made = kind.from_buffer(self._memory)  # type: ignore[attr-defined]
        self._address = address_of(made)
        return made

    def hand_out(self, made: Record, shares: list[tuple[str, int, int, int]]) -> None:
        for name, start, count, stride in shares:
            setattr(
                made, name, _pointing(fields_of(type(made))[name], self._address + start, count, stride, self._memory)
            )


def address_of(made: Record) -> int:
    return ctypes.addressof(made)  # type: ignore[arg-type]


def size_of(kind: type[Record]) -> int:
    return ctypes.sizeof(kind)  # type: ignore[arg-type]
