"""Records: the working space that Python lays out and fills, and a kernel plays on."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_WORD = 8


def record(**fields: Any) -> np.dtype[Any]:
    """A record type. Each field is a type, or a type and a shape.

    A number that lies across two cache lines is slow, and NumPy's own `align` overlooks records within records.
    """
    formats, offsets, size = [np.dtype(kind) for kind in fields.values()], [], 0
    for kind in formats:
        offsets.append(size + -size % (_WORD if kind.base.names else kind.alignment))
        size = offsets[-1] + kind.itemsize
    layout = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": size + -size % _WORD}
    return np.dtype((np.record, layout))


def blank(kind: np.dtype[Any]) -> Any:
    """One record of this type, all zeros."""
    return np.zeros(1, kind)[0]


def fill(record: Any, /, **fields: Any) -> None:
    """Set fields by name. A field that is an array is filled from its start."""
    for name, value in fields.items():
        if record.dtype[name].shape:
            record[name][: len(value)] = value
        else:
            record[name] = value


def rows(kind: np.dtype[Any], given: Iterable[Mapping[str, Any]]) -> NDArray[Any]:
    """Records with these fields, as `fill` takes them, and 0 in the rest."""
    listed = list(given)
    array = np.zeros(len(listed), kind)
    for row, fields in zip(array, listed, strict=True):
        fill(row, **fields)
    return array


def whole(names: str) -> dict[str, Any]:
    """Fields of int64, for `record`."""
    return dict.fromkeys(names.split(), np.int64)


def real(names: str) -> dict[str, Any]:
    """Fields of float64, for `record`."""
    return dict.fromkeys(names.split(), np.float64)
