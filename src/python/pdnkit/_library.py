"""Finds libpdnkit, declares its functions, and turns values and failures into Python's.

Nothing that C holds is changed once another thread can see it, except for a reader, which has a
lock. A handle is freed when the last reference to it goes, and a call in progress is such a one.
"""

import ctypes
import functools
import json
import operator
import os
import shutil
import sys
from ctypes import POINTER, c_char_p, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping, NoReturn, Optional

from ._errors import Diagnostic, Error, Malformed, OverLimit, ReadError, Unsupported

Row = dict[str, Any]

NAME = "libpdnkit.0.dylib" if sys.platform == "darwin" else "libpdnkit.so.0"
SUPPLIER = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_size_t, POINTER(c_size_t))

IO_ERROR, NO_MEMORY = 4, 5
FAILURES = {1: Malformed, 2: Unsupported, 3: OverLimit, IO_ERROR: ReadError}
JSON = json.JSONDecoder()

HANDLE, TEXT, OUT = c_void_p, c_char_p, POINTER(c_char_p)

# The result of each function, and then its arguments.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version": (TEXT,),
    "free": (None, TEXT),
    "variants": (c_int, OUT),
    "options_new": (HANDLE,),
    "options_set": (c_int, HANDLE, TEXT, TEXT),
    "options_free": (None, HANDLE),
    "open": (HANDLE, TEXT, HANDLE),
    "open_memory": (HANDLE, TEXT, c_size_t, TEXT, HANDLE),
    "open_stream": (HANDLE, SUPPLIER, HANDLE, TEXT, HANDLE),
    "next": (HANDLE, HANDLE),
    "reader_status": (c_int, HANDLE),
    "reader_message": (TEXT, HANDLE),
    "reader_diagnostic": (HANDLE, HANDLE, c_int),
    "close": (None, HANDLE),
    "game_free": (None, HANDLE),
    "game_file": (TEXT, HANDLE),
    "game_number": (c_int64, HANDLE),
    "game_variant": (TEXT, HANDLE),
    "game_tag": (TEXT, HANDLE, TEXT),
    "game_tag_name": (TEXT, HANDLE, c_int),
    "game_status": (TEXT, HANDLE),
    "game_diagnostic": (HANDLE, HANDLE, c_int),
    "game_plies": (c_int, HANDLE),
    "game_rows": (c_int, HANDLE, TEXT, TEXT, TEXT, OUT),
    "game_walk": (c_int, HANDLE, TEXT, OUT),
    "game_new": (c_int, HANDLE, POINTER(TEXT), c_size_t, POINTER(HANDLE), OUT),
    "game_with_tag": (c_int, HANDLE, TEXT, TEXT, POINTER(HANDLE), OUT),
    "game_position": (HANDLE, HANDLE, c_int),
    "write": (c_int, POINTER(HANDLE), c_size_t, TEXT, HANDLE, OUT, POINTER(c_size_t)),
    "format_head": (TEXT, TEXT),
    "format_foot": (TEXT, TEXT),
    "diagnostic_severity": (c_int, HANDLE),
    "diagnostic_code": (TEXT, HANDLE),
    "diagnostic_message": (TEXT, HANDLE),
    "diagnostic_move": (TEXT, HANDLE),
    "diagnostic_file": (TEXT, HANDLE),
    "diagnostic_line": (c_int64, HANDLE),
    "diagnostic_column": (c_int, HANDLE),
    "position_new": (HANDLE, TEXT, TEXT, HANDLE),
    "position_copy": (HANDLE, HANDLE),
    "position_free": (None, HANDLE),
    "position_status": (c_int, HANDLE),
    "position_message": (TEXT, HANDLE),
    "position_diagnostic": (HANDLE, HANDLE),
    "position_play": (c_int, HANDLE, TEXT),
    "position_fen": (TEXT, HANDLE),
    "position_move": (TEXT, HANDLE, c_int),
    "position_outcome": (c_int, HANDLE),
    "position_reason": (TEXT, HANDLE),
    "position_equal": (c_int, HANDLE, HANDLE),
    "position_variant": (TEXT, HANDLE),
    "position_turn": (TEXT, HANDLE),
    "position_piece": (TEXT, HANDLE, TEXT, OUT),
    "position_svg": (c_int, HANDLE, c_int, OUT),
    "position_solve": (c_int, HANDLE, c_size_t, TEXT, OUT),
    "position_search": (c_int, HANDLE, c_size_t, TEXT, OUT),
}


def places() -> list[str]:
    """Where the library may be: by this package, on the system's path, or by the commands."""
    if os.environ.get("PDNKIT_LIBRARY"):
        return [os.environ["PDNKIT_LIBRARY"]]
    command = shutil.which("pdn-check")
    by_package = Path(__file__).resolve().parent.parent.parent.parent / NAME
    by_command = [Path(command).resolve().parent.parent / "lib" / NAME] if command else []
    return [str(place) for place in (by_package, NAME, *by_command)]


def load() -> ctypes.CDLL:
    """The first library that has every function."""
    failures = []
    for place in places():
        try:
            library = ctypes.CDLL(place)
            for name, (result, *arguments) in PROTOTYPES.items():
                function = getattr(library, "pdnkit_" + name)
                function.restype, function.argtypes = result, arguments
            return library
        except (OSError, AttributeError) as failure:
            failures.append(f"\n  {failure}")
    raise ImportError(
        "pdnkit needs libpdnkit 2.0 or later. Install it with 'make install' from pdnkit's "
        f"source, or set PDNKIT_LIBRARY to the path of {NAME}. Tried:" + "".join(failures))


c = load()
version: str = c.pdnkit_version().decode()


class Handle:
    """Owns a pointer, and stands for it in calls."""

    __slots__ = ("_as_parameter_", "_free")

    def __init__(self, pointer: Optional[int], free: Callable[[Any], None]) -> None:
        self._free = functools.partial(free, pointer)
        self._as_parameter_ = pointer
        if not pointer:
            raise MemoryError

    # No Python code runs in this finalizer, since a Control-C that came during any would be lost.
    __del__ = property(operator.attrgetter("_free"))

    def __deepcopy__(self, memo: object) -> "Handle":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("this cannot be pickled; pass its text instead")


def encode(text: str) -> bytes:
    """A C string. ctypes alone would cut it at a NUL, and take a number for an address."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    if "\0" in text:
        raise Malformed("a string for pdnkit cannot hold a NUL")
    return text.encode("utf-8", "surrogateescape")


def encode_any(text: Optional[str]) -> Optional[bytes]:
    """A C string, or null."""
    return None if text is None else encode(text)


def decode(text: bytes) -> str:
    """Only the name of a file may be other than UTF-8, and that keeps its bytes."""
    return text.decode("utf-8", "surrogateescape")


def limit(number: Optional[int]) -> int:
    """A limit for C, to which 0 means the usual one."""
    if number is not None and not 0 < operator.index(number) <= sys.maxsize:
        raise Malformed(f"{number} is out of range for a limit")
    return 0 if number is None else operator.index(number)


def listed(function: Callable[[Handle, int], Any], handle: Handle) -> Iterator[Any]:
    """The items of a function that counts from 0 and ends with null."""
    index = 0
    while (item := function(handle, index)) is not None:
        yield item
        index += 1


def diagnostic_at(pointer: int) -> Diagnostic:
    """A copy. The caller holds the handle that owns the original."""
    return Diagnostic(
        ("error", "warning", "note")[c.pdnkit_diagnostic_severity(pointer)],
        decode(c.pdnkit_diagnostic_code(pointer)),
        decode(c.pdnkit_diagnostic_message(pointer)),
        decode(c.pdnkit_diagnostic_move(pointer)),
        decode(c.pdnkit_diagnostic_file(pointer)),
        c.pdnkit_diagnostic_line(pointer),
        c.pdnkit_diagnostic_column(pointer))


def check(status: int, message: bytes, diagnostic: Optional[Diagnostic] = None) -> None:
    """Raises the exception for a status, unless that is success."""
    if status == NO_MEMORY:
        raise MemoryError
    if status != 0:
        raise FAILURES.get(status, Error)(decode(message), diagnostic)


def answer(function: Callable[..., int], *arguments: object) -> bytes:
    """Calls a function that hands over a text, which is its answer or its failure."""
    text = c_char_p()
    try:
        status = function(*arguments, text)
        copy = text.value or b""
    finally:
        c.pdnkit_free(text)
    check(status, copy)
    return copy


def rows(function: Callable[..., int], *arguments: object) -> list[Row]:
    """Calls a function that gives rows."""
    lines = answer(function, *arguments, b"json")[:-1].decode()
    result: list[Row] = JSON.raw_decode("[" + lines.replace("\n", ",") + "]")[0]
    return result


def options_of(given: Mapping[str, object], names: str) -> Optional[Handle]:
    """The names are those that do something here. A wrong value shows when the options are used."""
    if not given:
        return None
    options = Handle(c.pdnkit_options_new(), c.pdnkit_options_free)
    for name, value in given.items():
        if name not in names.split():
            raise TypeError(f"{name} is not among the options here: {names}")
        word: Any = value
        if isinstance(value, bool):
            word = "yes" if value else "no"
        elif isinstance(value, os.PathLike):
            word = os.fsdecode(value)
        elif isinstance(value, (list, tuple)):
            word = ",".join(value) or None
        c.pdnkit_options_set(options, encode(name.replace("_", "-")), encode_any(word))
    return options
