"""players.py read|games FILE: looks at each game's players and status, for the benchmark."""

import sys

import pdnkit

way, file = sys.argv[1:]
if way == "read":
    rows = ((game.tags.get("White"), game.tags.get("Black"), game.status)
            for game in pdnkit.read(file))
else:
    rows = pdnkit.games(file, ["White", "Black", "status"])
print(sum(1 for _ in rows))
