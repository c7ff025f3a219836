"""One annotated class gives mypy its fields and NumPy its dtype.

Compiled code sees only the dtype. Python sees views that read fields as plain ints, since NumPy
keeps int8 arithmetic narrow where numba widens it. A view refuses a value that would wrap.
"""

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")
R = TypeVar("R", bound="Record")
T_co = TypeVar("T_co", covariant=True)
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]
CACHE_LINE, PAGE = 64, 4096  # bytes

# NumPy's `item` does the same conversion, and takes five times as long.
NUMBERS = {np.bool_: bool, np.float64: float, np.float32: float} | {
    np.dtype(code).type: int for code in np.typecodes["AllInteger"]
}


class Record:
    """A view of one element of a structured array. Subclasses declare the fields."""

    def __init__(self, raw: np.void) -> None:
        self.raw = raw

    def __init_subclass__(cls) -> None:
        for name, hint in get_type_hints(cls).items():
            setattr(cls, name, _field(name, hint))


@dataclass
class Array(Generic[T_co]):
    """A view of a one-dimensional array of numbers or records."""

    raw: np.ndarray

    def __len__(self) -> int:
        return len(self.raw)

    def __getitem__(self, index: int) -> T_co:
        item: T_co = _view(self.raw[index])
        return item

    def __setitem__(self, index: int, value: object) -> None:
        self.raw[index] = unwrap(value)

    def fill(self, values: Iterable[object]) -> None:
        """Write the values from the start, and leave the rest as it is."""
        for index, value in enumerate(values):
            self[index] = value


def zeros(kind: type[T], length: int) -> Array[T]:
    """A zeroed array. Large records start on a cache line, so that no vector straddles two."""
    dtype = dtype_of(kind)
    if dtype.itemsize < PAGE:
        return Array(np.zeros(length, dtype))
    memory = np.zeros(length * dtype.itemsize + CACHE_LINE, np.uint8)
    return Array(np.frombuffer(memory.data, dtype, length, -memory.ctypes.data % CACHE_LINE))


def blank(kind: type[T]) -> T:
    return zeros(kind, 1)[0]


def copy_of(record: R) -> R:
    """In compiled code the copy is local: it can stay in registers, and must not be returned."""
    twin = zeros(type(record), 1)
    twin[0] = record
    return twin[0]


@cache
def buffer_for(kind: type[Record]) -> Any:
    """A class of plain memory for one record, whose `record` is a view of it.

    It is copied, and passed to a `bound` kernel, many times faster than the view.
    """
    dtype = dtype_of(kind)
    record = property(lambda buffer: kind(np.frombuffer(buffer, dtype)[0]))
    return type(kind.__name__, (ctypes.c_char * dtype.itemsize,), {"record": record})


def specialised(kind: type[T], **fields: Any) -> type[T]:
    """A record with other types for some fields: this is how generic code holds a position."""
    key: tuple[Any, ...] = (kind, *fields.items())
    return _specialised(*key)


def dtype_of(hint: Any) -> np.dtype:
    if get_origin(hint) is Annotated:  # a width, or an array's length
        kind, size = get_args(hint)
        return np.dtype(size if kind in (int, float) else (dtype_of(*get_args(kind)), size))
    if issubclass(hint, Record):
        return _record_dtype(hint)
    return np.dtype(np.int8 if issubclass(hint, IntEnum) else hint)


def unwrap(value: object) -> Any:
    return value.raw if isinstance(value, Record | Array) else value


@cache
def _specialised(kind: type, *fields: tuple[str, Any]) -> type[Any]:
    body = {"__annotations__": dict(fields), "__module__": kind.__module__}
    return type(kind.__name__, (kind,), body)


@cache
def _record_dtype(kind: type) -> np.dtype:
    fields = get_type_hints(kind, include_extras=True).items()
    return np.dtype([(n, dtype_of(h)) for n, h in fields], align=True, metadata={"view": kind})


def _field(name: str, hint: Any) -> property:
    def write(record: Record, value: Any) -> None:
        record.raw[name] = value.raw if isinstance(value, Record | Array) else value

    if hint in (int, float, bool):  # several times quicker than `_view`
        return property(lambda record: hint(record.raw[name]), write)
    return property(lambda record: _view(record.raw[name]), write)


def _view(raw: Any) -> Any:
    if type(raw) is np.void:
        return raw.dtype.metadata["view"](raw)  # type: ignore[index]
    return Array(raw) if type(raw) is np.ndarray else NUMBERS[type(raw)](raw)
