"""Read, check and write records of draughts, morris and kindred games.

    for game in pdnkit.read("club.pdn", where="year >= 2000"):
        print(game.tags["White"], game.status, game.moves[:4])

The manual is pdnkit-python(3). All the work is done by libpdnkit.
"""

from ._errors import (
    Diagnostic, Error, IllegalMove, InputWarning, Malformed, OverLimit, ReadError, Unsupported,
)
from ._files import Reader, games, plies, read, write
from ._game import Game, Item, Tags
from ._library import version as __version__
from ._position import Evaluation, Outcome, Piece, Position, Solution, variants

__all__ = [
    "Diagnostic", "Error", "Evaluation", "Game", "IllegalMove", "InputWarning", "Item",
    "Malformed", "Outcome", "OverLimit", "Piece", "Position", "ReadError", "Reader", "Solution",
    "Tags", "Unsupported", "__version__", "games", "plies", "read", "variants", "write",
]
