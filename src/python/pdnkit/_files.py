"""Reading and writing files of games."""

import ctypes
import errno
import itertools
import os
import shutil
import tempfile
import threading
import warnings
from typing import IO, Any, Generator, Iterable, Iterator, Optional, Union

from ._errors import Diagnostic, InputWarning, Malformed, Unsupported
from ._game import Game, game_rows, text_of
from ._library import (
    IO_ERROR, SUPPLIER, Handle, Row, c, check, decode, diagnostic_at, encode, options_of,
)

Path = Union[str, "os.PathLike[str]"]
Source = Union[Path, bytes, bytearray, memoryview, IO[bytes], IO[str]]
Fields = Union[str, Iterable[str], None]

READING = "where variant rules encoding layout date_order opening_names recursive strict"
WRITING = "notation captures capture_sign strip terminator with_fen tidy date_order title"
GAMES_AT_ONCE = 256


def is_text(file: object) -> bool:
    """Not every text file is a TextIOBase, but each has an encoding."""
    return hasattr(file, "encoding")


class Supplier:
    """Hands an open file to C. An exception cannot pass through C, so it waits here."""

    def __init__(self, file: IO[Any]) -> None:
        self.file = file
        self.rest = b""
        self.failure: Optional[BaseException] = None
        self.function = SUPPLIER(self.supply)

    def supply(self, context: object, address: int, size: int, count: Any) -> None:
        """Stores no count if it fails."""
        try:
            if not self.rest:
                data = self.file.read(size)
                if isinstance(data, str):
                    data = data.encode("utf-8", "surrogateescape")
                self.rest = bytes(memoryview(data))
            taken, self.rest = self.rest[:size], self.rest[size:]
            ctypes.memmove(address, taken, len(taken))
            count[0] = len(taken)
        except BaseException as failure:
            self.failure = failure


def open_source(source: Source, options: dict[str, object]) -> tuple[Handle, object]:
    """A reader of the library, and what that borrows: nothing, the bytes or a supplier."""
    if is_text(source):
        options = {**options, "encoding": "UTF-8"}
    settings = options_of(options, READING)
    if isinstance(source, (str, os.PathLike)):
        pointer = c.pdnkit_open(encode(os.fsdecode(source)), settings)
        return Handle(pointer, c.pdnkit_close), None
    if isinstance(source, (bytes, bytearray, memoryview)):
        data = bytes(source)
        pointer = c.pdnkit_open_memory(data, len(data), None, settings)
        return Handle(pointer, c.pdnkit_close), data
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path, bytes or an open file, not {type(source).__name__}")
    name = getattr(source, "name", None)
    supplier = Supplier(source)
    label = encode(name) if isinstance(name, str) and name else None
    pointer = c.pdnkit_open_stream(supplier.function, None, label, settings)
    return Handle(pointer, c.pdnkit_close), supplier


def take_games(reader: Handle, borrowed: object,
               found: list[Diagnostic]) -> Generator[Game, None, None]:
    """Yields the games, adds to found what concerns no one game, and raises what went wrong."""
    while True:
        pointer = c.pdnkit_next(reader)
        if pointer:
            game = object.__new__(Game)
            game._handle = Handle(pointer, c.pdnkit_game_free)
        while notice := c.pdnkit_reader_diagnostic(reader, len(found)):
            found.append(new := diagnostic_at(notice))
            if new.severity == "warning":
                warnings.warn(f"{new.file}: {new.message}", InputWarning, stacklevel=3)
        if not pointer:
            break
        yield game
    status, message = c.pdnkit_reader_status(reader), c.pdnkit_reader_message(reader)
    if isinstance(borrowed, Supplier) and (borrowed.failure or status == IO_ERROR):
        # Only an interrupt can strike before the supplier has begun to catch exceptions.
        raise borrowed.failure or KeyboardInterrupt
    causes = (item for item in found if decode(message).endswith(item.message))
    check(status, message, next(causes, None))


class Reader(Iterator[Game]):
    """The games of an input, as read() gives them. Threads may share it."""

    def __init__(self, source: Source, **options: object) -> None:
        reader, borrowed = open_source(source, options)
        check(c.pdnkit_reader_status(reader), c.pdnkit_reader_message(reader))
        #: What has been found so far that concerns no one game.
        self.diagnostics: list[Diagnostic] = []
        self._games: Optional[Iterator[Game]] = take_games(reader, borrowed, self.diagnostics)
        self._lock = threading.RLock()

    def __next__(self) -> Game:
        with self._lock:
            if self._games is None:
                raise Malformed("the reader is closed")
            return next(self._games)

    def close(self) -> None:
        """Frees the reader. Its games stay usable, and a file that was given stays open."""
        with self._lock:
            self._games = None

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def read(source: Source, **options: object) -> Reader:
    """The games of a path, bytes or an open file, in any format that the commands read.

    The options are where, variant, rules, encoding, layout, date_order, opening_names, recursive
    and strict. An invalid game is no failure. A damaged input raises after its last game.
    """
    return Reader(source, **options)


def names_of(fields: Fields) -> Optional[bytes]:
    """A list of fields for C."""
    if fields is None:
        return None
    return encode(fields if isinstance(fields, str) else ",".join(fields))


def games(source: Source, fields: Fields = None, **options: object) -> Iterator[Row]:
    """A dict of fields for each game: by default, the JSON of pdn-check. The options are read's."""
    names = names_of(fields)
    return (game_rows(game, names, None)[0] for game in Reader(source, **options))


def plies(source: Source, fields: Fields = None, where: Optional[str] = None,
          **options: object) -> Iterator[Row]:
    """A dict of fields for each ply, as pdn-replay gives them. Here, where selects plies."""
    names, query = names_of(fields), encode("ply > 0" if where is None else where)
    reader = Reader(source, where=where, **options)
    return itertools.chain.from_iterable(game_rows(game, names, query) for game in reader)


def pieces(games: Iterator[Game], format: str, options: Optional[Handle]) -> Iterator[bytes]:
    """A file in parts. A web page, which has no fixed head, is one part."""
    whole = text_of([], format, options)
    head, foot = c.pdnkit_format_head(encode(format)), c.pdnkit_format_foot(encode(format))
    if head is None:
        yield text_of(list(games), format, options)
        return
    yield whole.removesuffix(foot)
    while some := list(itertools.islice(games, GAMES_AT_ONCE)):
        yield text_of(some, format, options).removeprefix(head).removesuffix(foot)
    yield foot


def replace(path: str, parts: Iterable[bytes]) -> None:
    """Writes a file whole, or leaves it as it was."""
    with tempfile.TemporaryDirectory(dir=os.path.dirname(path), prefix=".pdnkit") as folder:
        draft = os.path.join(folder, "draft")
        with open(draft, "wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            shutil.copymode(path, draft)
        os.replace(draft, path)


def write(games: Union[Game, Iterable[Game]], target: Union[Path, IO[bytes], IO[str]],
          format: Optional[str] = None, *, overwrite: bool = False, **options: object) -> None:
    """Writes games to a path or an open file, as "pdn", "xml", "json" or "html".

    The default format is the path's ending, or for an open file "pdn". A path that exists may be
    the only copy of an input, and so needs overwrite. The options are those of pdn-convert:
    notation, captures, capture_sign, strip, terminator, with_fen, tidy, date_order and title.
    """
    each = iter([games] if isinstance(games, Game) else games)
    settings = options_of(options, WRITING)
    if isinstance(target, (str, os.PathLike)):
        ending = os.path.splitext(target)[1][1:].lower()
        if ending in ("gz", "pdz", "zip"):
            raise Unsupported(f"{target}: write does not compress; pass it an open file that does")
        if os.path.exists(target) and not (overwrite and os.path.isfile(target)):
            raise FileExistsError(errno.EEXIST, "only a plain file is replaced, and only with "
                                  "overwrite=True", os.fspath(target))
        replace(os.path.realpath(target), pieces(each, format or ending, settings))
    elif hasattr(target, "write"):
        file: IO[Any] = target
        for part in pieces(each, format or "pdn", settings):
            file.write(decode(part) if is_text(file) else part)
    else:
        raise TypeError(f"expected a path or an open file, not {type(target).__name__}")
