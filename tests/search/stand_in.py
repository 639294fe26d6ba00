#!/usr/bin/env python3
"""A stand-in for an engine that speaks Hub, with the quirks of Scan 3.1.

It counts material and looks one capture ahead. Like Scan it needs a file in its working folder:
the words of stand-in.ini make it misbehave. It appends what it hears to the file "heard".
"""
import functools
import os
import select
import subprocess
import sys
import time

VARIANTS = {"normal": "international", "killer": "killer", "bt": "breakthrough",
            "frisian": "frisian", "losing": "antidraughts"}
START = "W" + "b" * 20 + "e" * 10 + "w" * 20
WORTH = {"w": 1, "W": 3, "b": -1, "B": -3, "e": 0}


def say(line):
    os.write(1, (line + ("\r\n" if "crlf" in moods else "\n")).encode())


def die(message):
    os.write(2, (message + "\n").encode())
    os._exit(1)


def hear():
    line = b""
    while not line.endswith(b"\n"):
        byte = os.read(0, 1)
        if not byte:
            sys.exit()
        line += byte
    with open("heard", "ab") as heard:
        heard.write(line)
    return line.decode().strip()


def pairs_of(line):
    if line.count('"') % 2:
        os.abort()
    parts = line.split('"')
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    words = [word.replace("\0", " ").partition("=") for word in "".join(parts).split()[1:]]
    return {name: value for name, _, value in words}


def run(command, text=""):
    done = subprocess.run(command + ["--variant", VARIANTS[settings["variant"]]], input=text,
                          capture_output=True, text=True, check=False)
    return done.stdout.splitlines()


def letters_of(fen):
    board = ["e"] * 51
    board[0] = fen[0]
    for pieces in fen.split(":")[1:3]:
        for piece in filter(None, pieces[1:].split(",")):
            board[int(piece.lstrip("K"))] = pieces[0] if "K" in piece else pieces[0].lower()
    return "".join(board)


def fen_of(letters):
    return letters[0] + "".join(
        ":" + side + ",".join("K" * (letters[square] == side) + str(square)
                              for square in range(1, 51) if letters[square].upper() == side)
        for side in "WB")


@functools.cache
def moves_of(fen):
    """Each legal move as Hub writes it, with the FEN that it leads to."""
    games = "".join(f'[FEN "{fen}"] 1. {move} *\n' for move in run(["pdn-moves", "--fen", fen]))
    moves = {}
    for row in run(["pdn-replay", "--no-header", "--columns", "from,to,taken,fen"], games):
        start, end, taken, after = row.split("\t")
        moves["x".join([start, end] + taken.split(",")) if taken else f"{start}-{end}"] = after
    return moves


def is_bad(letters):
    return (len(letters) != 51 or letters[0] not in "WB" or "w" in letters[1:6]
            or "b" in letters[46:] or {"W": "b", "B": "w"}[letters[0]] not in letters[1:].lower())


def set_position(pairs):
    """Returns the FENs of the game so far. What is wrong leaves an earlier position."""
    letters = pairs.get("pos", START)
    if is_bad(letters) or "refuses" in moods:
        say('error message="bad position"')
        return game
    fens = [fen_of(letters)]
    for move in pairs.get("moves", "").split():
        if move not in moves_of(fens[-1]):
            say('error message="illegal move"')
            break
        fens.append(moves_of(fens[-1])[move])
    return fens


def material(fen, turn):
    return sum(WORTH[letter] for letter in letters_of(fen)[1:]) * (1 if turn == "W" else -1)


def misbehave():
    while "floods" in moods:
        say("info depth=1 score=0.00 " * 50)
    while "babbles" in moods:
        os.write(1, b"x" * 4096)
    if "exits" in moods:
        die("out of luck \033[2J")
    if "hangs" in moods or not level:
        time.sleep(600)


def search(is_analysis):
    moves = moves_of(game[-1])
    if not moves or "gives-no-move" in moods:
        return say("done")
    best = max(reversed(moves), key=lambda move: material(moves[move], game[-1][0]))
    score = material(moves[best], game[-1][0])
    if letters_of(game[-1]) in map(letters_of, game[:-1]):
        score = 0
    if "sees-wins" in moods:
        score = 96.59
    squares = best.split("x")
    best = "1-50" if "cheats" in moods else "x".join(squares[:2] + squares[:1:-1])
    if (len(moves) > 1 or (is_analysis and "skips-forced" not in moods)) and "mute" not in moods:
        say(f'info depth=1 score=-7.77 pv="{best} score=1 1-2"')
        say(f'info depth=2 pv="{best} score=5" mean-depth=2.0 score='
            + ("nan" if "raves" in moods else f"{score:.2f}"))
    say(f"info depth=2 pv={best}")
    say("chatter that a client must ignore score=9")
    if select.select([0], [], [], 0)[0]:
        die("a line came during the search")
    say(f"done move={best} ponder=1-2")


def greet():
    if "version-1" in moods:
        say("Scan 2.0 by somebody\nname Scan 2.0\nwait")
        return
    say('id name=Stand-in version=3.1 author="No One"')
    if "plain" not in moods:
        say(f'param name=variant value=normal type=enum values="{" ".join(VARIANTS)}"')
        say("param name=book value=true type=bool")
    say('param name=bb-size value=0 type=int min=0 max=7\nparam name=motto value="" type=string')
    say("wait")


if sys.argv[1:] != ["hub"] or not os.path.exists("stand-in.ini"):
    die('unable to open file "stand-in.ini"')
with open("stand-in.ini") as ini:
    moods = ini.read().split()
settings = {"variant": "normal", "book": str("plain" not in moods).lower(), "bb-size": "0"}
game, level, is_ready, searches = [fen_of(START)], {}, False, 0
while "deaf" in moods:
    time.sleep(600)
while True:
    heard_line = hear()
    word, arguments = heard_line.partition(" ")[0], pairs_of(heard_line)
    if word == "hub":
        greet()
    elif word == "set-param" and not is_ready:
        settings[arguments["name"]] = arguments["value"]
    elif word == "init":
        say("init eval")
        if settings["book"] == "true" or settings["bb-size"] != "0":
            die('unable to open file "data/book or bb"')
        is_ready = True
        say("ready")
    elif word == "pos":
        game, level = set_position(arguments), {}
    elif word == "level":
        level.update({name: float(value) for name, value in arguments.items()})
    elif word == "go":
        searches += 1
        if not is_ready:
            os.abort()
        if searches > 3 or "later" not in moods:
            misbehave()
        search("analyze" in arguments)
        level = {}
    elif word == "quit":
        time.sleep(600 * ("stays" in moods))
        break
    elif word != "new-game":
        say('error message="bad command"')
