"""plain_count.py ARCHIVE GAMES: holds the field known, and the novelty, to a count over rows.

A copy is here a game with the same positions and players, which is exact for the tests' games.
"""
import collections
import json
import re
import subprocess
import sys


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{command}: status {done.returncode}\n{done.stderr}")
    return done.stdout


def games_of(name, *options):
    games = collections.defaultdict(list)
    columns = "game,variant,White,Black,Event,white_score,move,side,fen,comment"
    for line in run("pdn-replay", "--ply", "0..", "--format", "json", *options, "--columns",
                    columns + (",known" if options else ""), name).splitlines():
        row = json.loads(line)
        games[row["game"]].append(row)
    return list(games.values())


def identity(rows):
    return [(row["variant"], row["fen"], row["White"], row["Black"], row["Event"]) for row in rows]


def novelty(counts):
    """The first ply that leaves known play and is not back in it within 16 more."""
    for ply in range(1, len(counts)):
        if counts[ply - 1] and counts[ply] == 0 and not any(counts[ply:ply + 17]):
            return ply
    return None


def check_comment(comment, precedents, side):
    moves = collections.defaultdict(list)
    for rows, ply in precedents:
        if ply + 1 < len(rows):
            moves[rows[ply + 1]["move"]].append(rows[0]["white_score"])
    shown = re.findall(r"(\S+) \((\d+) games?(?:, (\d+)%)?(?: of (\d+))?\)",
                       comment.split(". See")[0])
    shown = [item for item in shown if item[0] not in ("move", "moves")]
    commonest = sorted(map(len, moves.values()), reverse=True)[:5]
    assert [int(item[1]) for item in shown] == commonest, (comment, moves)
    for move, games, percent, scored in shown:
        scores = [s if side == "white" else 1 - s for s in moves[move] if s is not None]
        assert int(games) == len(moves[move]), (comment, moves)
        assert percent == (str(int(100 * sum(scores) / len(scores) + 0.5)) if scores else "")
        assert int(scored or games) == len(scores) or not scores, (comment, scores)


def main():
    archive, name = sys.argv[1:]
    reached = collections.defaultdict(list)
    for rows in games_of(archive):
        firsts = {(row["variant"], row["fen"]): ply for ply, row in reversed(list(enumerate(rows)))}
        for key, ply in firsts.items():
            reached[key].append((rows, ply))
    with open("marked.pdn", "w", encoding="utf-8") as file:
        file.write(run("pdn-analyse", "--nodes", "0", "--reference", archive, name))
    copies = novelties = 0
    for rows, marked in zip(games_of(name, "--reference", archive), games_of("marked.pdn")):
        own = {id(other) for other, _ in reached[rows[-1]["variant"], rows[-1]["fen"]]
               if identity(other) == identity(rows)}
        others = [[each for each in reached[row["variant"], row["fen"]] if id(each[0]) not in own]
                  for row in rows]
        counts = [len(each) if row["fen"] else None for row, each in zip(rows, others)]
        assert [row["known"] for row in rows] == counts, (rows[0], counts)
        plies = [ply for ply, row in enumerate(marked) if "Known play" in (row["comment"] or "")]
        assert plies == [ply for ply in [novelty(counts)] if ply], (rows[0], plies, counts)
        for ply in plies:
            check_comment(marked[ply]["comment"], others[ply - 1], rows[ply]["side"])
        copies += len(own)
        novelties += len(plies)
    assert copies > 0 and novelties > 0


main()
