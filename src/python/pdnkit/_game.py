"""Games and their tags."""

import operator
import threading
from ctypes import c_char, c_char_p, c_size_t, c_void_p, cast
from typing import (
    Any, Callable, Iterable, Iterator, Mapping, MutableMapping, NamedTuple, Optional, Sequence,
    Union,
)

from ._errors import Diagnostic, Error, IllegalMove, Malformed
from ._library import (
    Handle, Row, answer, c, check, decode, diagnostic_at, encode, listed, rows,
)
from ._position import Position, position_at

# A change replaces the whole game, so of two at once one would be lost.
CHANGING = threading.Lock()


class Item(NamedTuple):
    """A "move", "glyph", "comment", "gap" or "setup", or the "begin" or "end" of a variation.

    The depth of the main line is 0. A move that was played, and a set-up, have a FEN.
    """

    kind: str
    depth: int
    text: str
    fen: Optional[str]


def new_game(function: Callable[..., int], *arguments: object) -> Handle:
    """Calls a function that makes a game."""
    made = c_void_p()
    answer(function, *arguments, made)
    return Handle(made.value, c.pdnkit_game_free)


def game_rows(game: "Game", fields: Optional[bytes], query: Optional[bytes]) -> list[Row]:
    """A row for each ply that meets the query, or without one a row for the game."""
    return rows(c.pdnkit_game_rows, game._handle, fields, query)


def text_of(games: Sequence["Game"], format: str, options: Optional[Handle]) -> bytes:
    """A whole file."""
    if not all(isinstance(game, Game) for game in games):
        raise TypeError("only games can be written")
    handles = [game._handle for game in games]
    pointers = (c_void_p * len(handles))(*(handle._as_parameter_ for handle in handles))
    text, size = c_char_p(), c_size_t()
    try:
        status = c.pdnkit_write(pointers, len(handles), encode(format), options, text, size)
        # The size counts, since PDN keeps any NUL that a record has.
        copy = bytes((c_char * size.value).from_address(cast(text, c_void_p).value or 0))
    finally:
        c.pdnkit_free(text)
    check(status, copy)
    return copy


class Game:
    """A record that has been replayed. read() gives games, and this makes one.

    The start is a variant's name or a Position. A move in braces is a comment. If the game would
    be invalid, this raises IllegalMove, or Malformed for a wrong tag.
    """

    __slots__ = ("_handle",)

    def __init__(self, start: Union[str, Position], moves: Iterable[str] = (),
                 tags: Optional[Mapping[str, str]] = None) -> None:
        if isinstance(moves, str):
            raise TypeError("give the moves as a list")
        position = start if isinstance(start, Position) else Position(start)
        texts = [encode(move) for move in moves]
        array = (c_char_p * len(texts))(*texts)
        self._handle = new_game(c.pdnkit_game_new, position._handle, array, len(texts))
        self.tags.update(tags or {})
        for found in self.diagnostics:
            if found.severity == "error" and found.move:
                raise IllegalMove(f"{found.move}: {found.message}", found)
            if found.severity == "error":
                raise Malformed(found.message, found)

    @property
    def tags(self) -> "Tags":
        """The tags, which may be set and deleted."""
        return Tags(self)

    @property
    def variant(self) -> Optional[str]:
        """The variant's name, whether tagged or detected, or None if it is not known."""
        return decode(c.pdnkit_game_variant(self._handle)) or None

    @property
    def status(self) -> str:
        """One of "valid", "incomplete" and "invalid"."""
        return decode(c.pdnkit_game_status(self._handle))

    @property
    def file(self) -> str:
        """The name of the file that it was read from, or "-"."""
        return decode(c.pdnkit_game_file(self._handle))

    @property
    def number(self) -> int:
        """Its place in that file, from 1."""
        return int(c.pdnkit_game_number(self._handle))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The errors, warnings and notes, in the order of the file."""
        handle = self._handle
        return [diagnostic_at(pointer) for pointer in listed(c.pdnkit_game_diagnostic, handle)]

    @property
    def moves(self) -> list[str]:
        """The main line, as far as it could be played."""
        return decode(answer(c.pdnkit_game_rows, self._handle, b"move", b"ply > 0", b"tsv")).split()

    def _ply(self, ply: int) -> int:
        """The number from 0 of a ply, which may count back from the last."""
        count: int = c.pdnkit_game_plies(self._handle) + 1
        if not -count <= operator.index(ply) < count:
            raise IndexError(f"the game has no ply {ply}; its last is {count - 1}")
        return operator.index(ply) % count

    def field(self, name: str, ply: Optional[int] = None) -> Any:
        """A field of pdn-fields(7), at a ply or at the end; None if the game has no value."""
        query = None if ply is None else b"ply == %d" % self._ply(ply)
        values = list(game_rows(self, encode(name), query)[0].values())
        if len(values) > 1:
            raise Malformed("give the name of one field")
        return values[0]

    def position(self, ply: int = -1) -> Position:
        """The position after a ply of the main line: 0 is the start, and -1 the end."""
        return position_at(c.pdnkit_game_position(self._handle, self._ply(ply)))

    def walk(self) -> list[Item]:
        """All that follows the tags, with the variations, in the order of the record."""
        return [Item(**row) for row in rows(c.pdnkit_game_walk, self._handle)]

    def _repr_svg_(self) -> Optional[str]:
        try:
            return self.position().svg()
        except Error:
            return None

    def __str__(self) -> str:
        return decode(text_of([self], "pdn", None))

    def __repr__(self) -> str:
        players = " - ".join(self.tags.get(side, "?") for side in ("White", "Black"))
        return f"<Game {players}, {self.variant}, {self.status}>"


class Tags(MutableMapping[str, str]):
    """A game's tags. A name is matched by its meaning, so "White" also finds "white" and "Wit"."""

    __slots__ = ("_game",)

    def __init__(self, game: Game) -> None:
        self._game = game

    def __getitem__(self, name: str) -> str:
        value = c.pdnkit_game_tag(self._game._handle, encode(name))
        if not value and name not in list(self):
            raise KeyError(name)
        return decode(value)

    def __setitem__(self, name: str, value: str) -> None:
        self._change(name, encode(value))

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._change(name, None)

    def _change(self, name: str, value: Optional[bytes]) -> None:
        game = self._game
        with CHANGING:
            game._handle = new_game(c.pdnkit_game_with_tag, game._handle, encode(name), value)

    def __iter__(self) -> Iterator[str]:
        handle = self._game._handle
        names = list(listed(c.pdnkit_game_tag_name, handle))
        # A result that only ends the moves is written as a tag, and so is listed as one.
        if c.pdnkit_game_tag(handle, b"Result"):
            names.append(b"Result")
        return iter(dict.fromkeys(map(decode, names)))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))
