"""Positions, which are values."""

import os
from ctypes import c_char_p
from typing import Any, NamedTuple, Optional, Union

from ._errors import IllegalMove, Malformed
from ._library import (
    Handle, answer, c, check, decode, diagnostic_at, encode, encode_any, limit, listed,
    options_of, rows,
)


class Piece(NamedTuple):
    """Such as ("white", "king")."""

    side: str
    kind: str


class Outcome(NamedTuple):
    """How a game has ended. The winner is "white", "black", or None for a draw."""

    winner: Optional[str]
    reason: str


class Solution(NamedTuple):
    """What best play gives the side to move: "win", "draw" or "loss", in so many plies."""

    value: str
    distance: Optional[int]
    best: list[str]


class Evaluation(NamedTuple):
    """White's lead in men, anything that is proved (such as "#3"), and the best move."""

    eval: float
    proof: Optional[str]
    best: Optional[str]


def variants() -> list[str]:
    """The names of the variants, with those of PDNKIT_RULES."""
    return decode(answer(c.pdnkit_variants)).splitlines()


def position_at(pointer: Optional[int], kind: Optional[type["Position"]] = None) -> "Position":
    """Takes over a new position of the library, or raises the reason why it is none."""
    handle = Handle(pointer, c.pdnkit_position_free)
    check(c.pdnkit_position_status(handle), c.pdnkit_position_message(handle))
    position = object.__new__(kind or Position)
    position._handle = handle
    return position


class Position:
    """A variant's start, or the position of a FEN. It never changes.

    Two are equal if they have the same rules and FEN. Give rules="my.rules" in place of the
    variant to use a rule file.
    """

    __slots__ = ("_handle",)
    _handle: Handle

    def __new__(cls, variant: Optional[str] = None, fen: Optional[str] = None,
                rules: Union[str, "os.PathLike[str]", None] = None) -> "Position":
        if (variant is None) == (rules is None):
            raise TypeError("give either a variant or rules")
        options = None if rules is None else options_of({"rules": rules}, "rules")
        made = c.pdnkit_position_new(encode_any(variant), encode_any(fen), options)
        return position_at(made, cls)

    @property
    def variant(self) -> str:
        """The variant's name."""
        return decode(c.pdnkit_position_variant(self._handle))

    @property
    def fen(self) -> str:
        """The position as PDN writes it."""
        return decode(c.pdnkit_position_fen(self._handle))

    @property
    def turn(self) -> str:
        """The side to move: "white" or "black"."""
        return decode(c.pdnkit_position_turn(self._handle))

    @property
    def legal_moves(self) -> list[str]:
        """The moves as PDN writes them, in no set order."""
        return [move.decode() for move in listed(c.pdnkit_position_move, self._handle)]

    @property
    def outcome(self) -> Optional[Outcome]:
        """None while the game goes on. A draw that may be claimed counts, though play may go on."""
        number = c.pdnkit_position_outcome(self._handle)
        reason = decode(c.pdnkit_position_reason(self._handle))
        return Outcome({1: "white", 2: "black"}.get(number), reason) if number else None

    def piece(self, square: Union[int, str]) -> Optional[Piece]:
        """The piece on a square such as 32 or "d4", or None if that is empty."""
        side = c_char_p()
        name = str(square) if isinstance(square, int) else square
        kind = c.pdnkit_position_piece(self._handle, encode(name), side)
        if kind is None:
            raise Malformed(f"the board of {self.variant} has no square {square!r}")
        return Piece(decode(side.value or b""), decode(kind)) if kind else None

    def play(self, move: str) -> "Position":
        """The position after a move such as "32-28". Raises IllegalMove."""
        after = position_at(c.pdnkit_position_copy(self._handle), type(self))
        if status := c.pdnkit_position_play(after._handle, encode(move)):
            if wrong := c.pdnkit_position_diagnostic(after._handle):
                diagnostic = diagnostic_at(wrong)._replace(move=move)
                raise IllegalMove(diagnostic.message, diagnostic)
            check(status, c.pdnkit_position_message(after._handle))
        return after

    def solve(self, memory: Optional[int] = None) -> Solution:
        """The exact value. Raises OverLimit if the tables need more bytes than memory, or 2 GiB."""
        return Solution(**rows(c.pdnkit_position_solve, self._handle, limit(memory))[0])

    def search(self, nodes: Optional[int] = None) -> Evaluation:
        """An estimate from a search of so many positions, or of 150,000."""
        return Evaluation(**rows(c.pdnkit_position_search, self._handle, limit(nodes))[0])

    def svg(self, flipped: bool = False) -> str:
        """A diagram, with the last move marked."""
        return decode(answer(c.pdnkit_position_svg, self._handle, bool(flipped)))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"Position({self.variant!r}, {self.fen!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        same = c.pdnkit_position_equal(self._handle, other._handle)
        if same < 0:
            raise MemoryError
        return bool(same)

    def __hash__(self) -> int:
        return hash(self.fen)

    def __copy__(self) -> "Position":
        return self

    def __deepcopy__(self, memo: object) -> "Position":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        if self.variant not in variants() or self != Position(self.variant, self.fen):
            raise TypeError("only a position under its variant's usual rules can be pickled")
        return type(self), (self.variant, self.fen)
