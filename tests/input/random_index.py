"""random_index.py SEED QUERIES KIND: holds the search for a position to two other searches.

Random games are spoilt as real ones are, and saved as the KIND of file says. Each query must select
the games that a plain look through pdn-replay's rows finds, and must give the same output, messages
and status with an index as without. The files are left in the current directory.
"""
import os
import random
import re
import subprocess
import sys

# Close relatives follow each other, so that only whole games tell them apart.
UNTAGGED = ["international", "frisian", "english", "italian", "russian", "czech", "chascona"]
TAGGED = ["international", "turkish", "thai", "canadian", "lasker-morris", "liebre", "baghchal",
          "alquerque", "vucuna", "kings-vucuna", "buxuna", "english"]
# Two captures go from 2 to 18, and what follows tells which was played, or never does.
OPEN = '[GameType "21"] [FEN "B:W6,7,14,15,29:B2"] 1. 2x18 {} *'
ODD = [OPEN.format(more) for more in ("", "29-25 2. 18-23", "29-25 2. 18-23 6-1", "7-3")] + [
    '[GameType "20,W,10,10,N1,0"] 1. 32-28 *', '[GameType "21"] 1. c3-d4 f6-e5 *',
    '[GameType "20,W,8,8,N2,0"] 1. 22-18 *', '[GameType "20"] [FEN "?:W31,32:B1,2"] *',
    '[GameType "20"] 1. 32-28 19-23 2. 28x19 /FEN "B:W31-50:B1-19,25"/ 25-30 *',
    '[Variant "unheard"] 1. 32-28 *']


def run(*command):
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode not in (0, 1, 2):
        sys.exit(f"{command}: status {done.returncode}\n{done.stderr.decode()}")
    return done.returncode, done.stdout, done.stderr


def random_games(variant, size):
    text = run(os.environ["PDN_BUILD"] + "/tests/bench/generate", variant, str(size))[1].decode()
    return ["[Event" + game for game in text.split("[Event")[1:]]


def spoilt(game):
    tags, moves = game.split("\n\n", 1)
    choice = random.randrange(40)
    if choice == 0:
        moves = re.sub(r"( 9\. )\w+", r"\g<1>1", moves)
    elif choice == 1:
        moves = moves.replace("-", "x", 6)
    elif choice == 2:
        moves = moves.replace("x", "-")
    elif choice == 3:
        moves = re.sub(r"(1\. \S+)", r"\1 (\1 {or so})", moves, count=1)
    elif choice == 4:
        moves = re.sub(r"(x\w+)+(x\w+)", r"\2", moves)
    elif choice == 5:
        tags = tags.replace("Player", "H\u00e9ron d\u00e9j\u00e0")
    return f"{tags}\n\n{moves}"


def make_games(size):
    games = []
    for variant in UNTAGGED:
        games += [spoilt(game) for game in random_games(variant, size)]
    for variant in TAGGED:
        games += [f'[Variant "{variant}"]\n{spoilt(game)}'
                  for game in random_games(variant, size // 4)]
    for odd in ODD:
        games.insert(random.randrange(len(games)), f'[Event "Odd"] {odd}\n\n')
    return "".join(games)


def save(kind):
    """Returns the name of the file, and the options that it is read with."""
    text = make_games(440000 if kind == "large" else 50000)
    encoding = {"latin": "latin-1", "named": "latin-1", "wide": "utf-16"}.get(kind, "utf-8")
    if kind == "latin":
        text = text.replace("\n", "\r\n")
    if kind == "bare":
        text = re.sub(r"\[(Event|Date|Round|White|Black) .*?\]\n?", "", text).replace("\n", " ")
    with open("games.pdn", "wb") as file:
        file.write(text.encode(encoding))
    if kind == "packed":
        with open("games.pdn", "ab") as file:
            file.write(b'[Event "\xe9t\xe9"] 1. 32-28 *\n')
        run("pdn-pack", "--fast", "--block-size", "160K", "games.pdn")
        return "games.pdn.pdz", []
    return "games.pdn", {"named": ["--encoding", "latin1"],
                         "forced": ["--variant", "international"]}.get(kind, [])


def main():
    random.seed(int(sys.argv[1]))
    name, options = save(sys.argv[3])
    few = "Event == 'Odd' or ply == 0 or ply == 5 or ply == 23 or ply == 60"
    rows = [line.split("\t") for line in run(
        "pdn-replay", *options, "--where", few, "--no-header", "--columns",
        "game,variant,Event,fen", name)[1].decode().splitlines()]
    rows = [row for row in rows if row[3] != ""]
    odd_ends = list({row[0]: row for row in rows if row[2] == "Odd"}.values())
    odd = odd_ends if sys.argv[3] == "plain" else odd_ends[:1]
    queries = [["pdn-grep", "--position", "W:W1:B99"], ["pdn-grep", "--position", "W:WK1:BK2"],
               ["pdn-stat", "--openings", "2", "--position", rows[-1][3]]]
    for _, variant, _, fen in random.sample(rows, int(sys.argv[2])) + odd + rows[:1]:
        plain = ["pdn-grep", "--position", fen, "--columns", "game,line,ply,variant,status"]
        _, out, err = run(*plain, *options, name)
        found = out.decode().splitlines()
        missed = {row[0] for row in rows if row[3] == fen} - {line.split("\t")[0] for line in found}
        # A FEN is refused if no variant has its squares, though an odd board may.
        if missed and b"there is no square" not in err:
            sys.exit(f"{plain} misses the games {missed}")
        queries += [plain, random.choice([
            ["pdn-grep", "--position", fen, "-j", "1"],
            ["pdn-grep", "--position", "?" + fen[1:], "-m", "2", "--mark", "--to", "xml"],
            ["pdn-grep", "--position", fen, "--player", "[1-4]$", "-c"],
            ["pdn-stat", "--openings", "2", "--position", fen, "-j", "3"]])]
        swapped = re.sub(r"^(.):W([^:]*):B([^:]*)$", r"?:W\3:B\2", fen)
        last = {"international": 51, "frisian": 51, "english": 33}.get(variant)
        if last is not None:
            swapped = re.sub(r"\d+", lambda square: str(last - int(square[0])), swapped)
            queries.append(["pdn-grep", "--either-colour", "--position", swapped, "-c"])
    scanned = [run(*query, *options, name) for query in queries]
    if run("pdn-index", *options, name)[0] != 0 or not os.path.exists(name + ".pdx"):
        sys.exit("no index was made")
    for query, expected in zip(queries, scanned):
        got = run(*query, *options, name)
        if got != expected:
            sys.exit(f"{query}\nwithout an index: {str(expected)[:900]}\nwith: {str(got)[:900]}")
    if sum(status == 0 for status, _, _ in scanned) < len(queries) // 2:
        sys.exit("most queries found nothing")


main()
