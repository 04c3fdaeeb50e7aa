"""Structs for kernels.

numba passes a tuple of arrays as dozens of words and counts references to each, at every call. A record is one pointer,
and its arrays have shapes that the compiler knows.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, Self, TypeAlias, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Byte: TypeAlias = Annotated[int, np.uint8]
Bytes: TypeAlias = NDArray[np.uint8]
"""Unsigned, since numba checks every signed index for being negative: that would double the cost of a look-up."""

Key: TypeAlias = np.uint64
SignedBytes: TypeAlias = NDArray[np.int8]
Shorts: TypeAlias = NDArray[np.uint16]
SignedShorts: TypeAlias = NDArray[np.int16]
Unsigned: TypeAlias = NDArray[np.uint32]
Ints: TypeAlias = NDArray[np.int32]
Longs: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]

signed = cast(Callable[[Any], int], np.int64)
"""For a kernel to take a byte as a plain integer. In numba, `int` would leave it unsigned, to wrap round below 0."""

unsigned = cast(Callable[[Any], int], np.uint64)
"""For an index, which numba then need not check for being negative."""

_ELEMENTS = {
    Bytes: np.uint8,
    SignedBytes: np.int8,
    Shorts: np.uint16,
    SignedShorts: np.int16,
    Unsigned: np.uint32,
    Ints: np.int32,
    Longs: np.int64,
    Floats: np.float64,
}


class Record:
    """Describes a numpy record. A field is a number, a `bool`, a record, or `Annotated[Bytes, *shape]` and the like."""

    @classmethod
    def array(cls, length: int) -> Any:
        """So many records, all zero."""
        return np.zeros(length, _dtype(cast(type, cls))).view(np.recarray)

    @classmethod
    def joined(cls, arrays: Iterable[Any]) -> Any:
        """As bytes, since numpy would copy field by field."""
        whole = np.concatenate([each.view(np.uint8, np.ndarray) for each in arrays])
        return whole.view(cls.array(0).dtype, np.recarray)

    @classmethod
    def of(cls, **values: Any) -> Self:
        """One record. An array that is smaller than its field fills the first corner; all else is zero."""
        single = cls.array(1)
        for name, value in values.items():
            single[name][(0, *map(slice, np.shape(value)))] = value
        return cast(Self, single[0])


@cache
def _dtype(layout: type) -> np.dtype[np.void]:
    fields: list[tuple[Any, ...]] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        if hint == Byte:
            fields.append((name, np.uint8))
        elif get_origin(hint) is Annotated:
            array, *shape = get_args(hint)
            fields.append((name, _ELEMENTS[array], tuple(shape)))
        elif issubclass(hint, Record):
            fields.append((name, _dtype(hint)))
        else:
            fields.append((name, np.int64 if hint is int else hint))
    return np.dtype(fields, align=True)
