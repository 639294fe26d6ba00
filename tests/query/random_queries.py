"""random_queries.py SEED COUNT FILE...: holds --where to a plain evaluation over rows.

Each query is made at random as a pair: its text, and a Python function that says what it means.
Nothing here parses a query, and the counts are worked out from the FEN of each row. Copies of the
files, with made-up tags, are left in the current directory.
"""
import json
import operator
import os
import random
import re
import subprocess
import sys
import unicodedata

COMPARISONS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
               ">": operator.gt, ">=": operator.ge}
GAME_NUMBERS = ["game", "plies", "errors", "year", "WhiteRating", "BlackRating"]
PLY_NUMBERS = ["ply", "captures", "crowns", "choices", "white_men", "white_kings", "black_men",
               "black_kings", "pieces", "balance"]
GAME_TEXTS = ["variant", "status", "Annotator"]
PLY_TEXTS = ["side", "turn", "move", "fen"]
NAMES = ["Ren\u00e9", "rene", "REN\u00c9E", "Zo\u00eb O'Neil", "Zoe"]
OR, AND, NOT, COMPARISON = range(4)


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{command}: status {done.returncode}\n{done.stderr}")
    return done.stdout.splitlines()


def objects(*command):
    return [json.loads(line) for line in run(*command, "--format", "json")]


def copy_with_tags(source, path):
    """Gives each game made-up tags, or leaves them out, and returns them as fields."""
    made = []

    def tags_before(match):
        date = (random.randint(1998, 2002), random.randint(1, 12), random.randint(1, 28))
        tags = {"WhiteRating": random.choice([950, 2200, 2350, None]),
                "BlackRating": random.choice([1000, 2200, 2415, None]),
                "Annotator": random.choice(NAMES + [None]),
                "Date": random.choice(["%d.%02d.%02d" % date] * 3 + [None])}
        made.append(dict(tags, year=tags["Date"] and date[0]))
        return "".join(f'[{k} "{v}"]\n' for k, v in tags.items() if v is not None) + match[0]

    with open(source, encoding="utf-8") as old, open(path, "w", encoding="utf-8") as new:
        text = re.sub(r"(?m)^\[Date .*\n", "", old.read())
        new.write(re.sub(r"(?m)^\[Event ", tags_before, text))
    return made


def position_fields(fen):
    turn, *lists = fen.split(":")
    lists = {part[0]: [item for item in part[1:].split(",") if item] for part in lists}
    fields = {"turn": {"W": "white", "B": "black"}[turn], "kings": set(), "occupied": set()}
    total = {}
    for side, hand in zip(("white", "black"), lists.get("H", [0, 0])):
        listed = lists[side[0].upper()]
        pieces = [item for item in listed if item[0] != "C"]  # a loose crown is no piece
        fields["occupied"] |= {item.lstrip("KCR") for item in listed}
        kings = {piece[1:] for piece in pieces if piece[0] in "KR"}
        total[side] = len(pieces) + int(hand)
        fields[side] = {item.lstrip("KCR") for item in listed}
        fields["kings"] |= kings
        fields[side + "_kings"] = len(kings)
        fields[side + "_men"] = total[side] - len(kings)
    return dict(fields, pieces=sum(total.values()), balance=total["white"] - total["black"])


def read_games(source):
    """The name of the copy, and for each of its games the fields of each ply."""
    path = os.path.basename(source)
    tags = copy_with_tags(source, path)
    facts = objects("pdn-check", "--columns", "variant,status,plies,errors", path)
    games = [[] for _ in facts]
    more = objects("pdn-replay", "--ply", "0..", "--columns", "crowns,choices", path)
    rows = objects("pdn-replay", "--ply", "0", path) + objects("pdn-replay", path)
    rows.sort(key=lambda row: (row["game"], row["ply"]))
    assert len(rows) == len(more) and len(tags) == len(facts), path
    for row, extra in zip(rows, more):
        at = row["game"] - 1
        captures = len(row["taken"]) if row["ply"] > 0 else None
        games[at].append({**facts[at], **tags[at], **row, **extra, **position_fields(row["fen"]),
                          "captures": captures})
    return path, games


def without_accents(text):
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def quoted(text):
    mark = '"' if "'" in text else random.choice("'\"")
    return mark + text + mark


def constant():
    number = random.choice([1, 2, 0.5])
    return str(number), lambda row: number


def lifted(function, *parts):
    """The function of the parts' values at a row, or None if one of them is missing."""
    def value(row):
        values = [part(row) for part in parts]
        return None if None in values else function(*values)
    return value


class Maker:
    """Makes one query for some games. Constants come from their rows, so that it is often met."""

    def __init__(self, games):
        self.rows = [row for game in games for row in game]
        self.squares = sorted(set().union(*(row["occupied"] for row in self.rows)))
        self.ignores_case = random.random() < 0.3
        self.ignores_accents = random.random() < 0.3
        self.tags_only = random.random() < 0.15
        self.asks_ply = False

    def field(self, of_game, of_ply):
        name = random.choice(of_game if self.tags_only or random.random() < 0.25 else of_ply)
        self.asks_ply |= name in of_ply
        return name, lambda row: row[name]

    def sample(self, value, otherwise):
        found = value(random.choice(self.rows))
        return otherwise if found is None else found

    def count(self):
        self.asks_ply = True
        kind = random.choice(["white", "black", "kings", "empty"])
        words = random.sample(self.squares, random.randint(1, 6))
        squares = set(words)
        if words[0].isdigit() and random.random() < 0.5:
            low, high = sorted(int(square) for square in random.sample(self.squares, 2))
            words.append(f"{low}..{high}")
            squares |= {str(number) for number in range(low, high + 1)}
        if random.random() < 0.1:
            return f"{kind}({','.join(words)},99)", lambda row: None  # no board has it
        text = f"{kind}({random.choice([',', ', ']).join(words)})"
        if kind == "empty":
            return text, lambda row: len(squares - row["occupied"])
        return text, lambda row: len(squares & row[kind])

    def term(self, depth):
        roll = random.random()
        if roll < 0.3 and not self.tags_only:
            return self.count()
        if roll > 0.9 and depth > 0:
            text, value = self.sum(depth - 1)
            return f"({text})", value
        return self.field(GAME_NUMBERS, PLY_NUMBERS)

    def sum(self, depth=1):
        text, value = self.term(depth)
        while random.random() < 0.25:
            sign, function = random.choice([("+", operator.add), ("-", operator.sub)])
            word, other = self.term(depth) if random.random() < 0.5 else constant()
            text, value = f"{text} {sign} {word}", lifted(function, value, other)
        return text, value

    def search(self):
        name, value = self.field(GAME_TEXTS, PLY_TEXTS)
        word = self.sample(value, "Zoe")
        pattern = random.choice(["^" + word[:4], word[-2:] + "$", word[1:4].upper(), "x|en[e]"])
        fold = without_accents if self.ignores_accents else str
        regex = re.compile(fold(pattern), re.I if self.ignores_case else 0)
        return f"{name} ~ {quoted(pattern)}", lifted(lambda t: bool(regex.search(fold(t))), value)

    def folded(self, text):
        text = without_accents(text) if self.ignores_accents else text
        return text.lower() if self.ignores_case else text

    def comparison(self):
        roll = random.random()
        sign = random.choice(list(COMPARISONS))
        if roll < 0.15:
            return self.search()
        if roll < 0.3:
            left = self.field(GAME_TEXTS, PLY_TEXTS)
            sign = random.choice(["==", "!="])
            word = self.sample(left[1], "white")
            word = word.upper() if self.ignores_case else word
            left = left[0], lifted(self.folded, left[1])
            right = quoted(word), lambda row: self.folded(word)
        elif roll < 0.38:
            left = "Date", lambda row: row["Date"]
            date = self.sample(left[1], "2000.06.15")
            right = quoted(date.replace(".", random.choice(".-"))), lambda row: date
        else:
            left = self.sum()
            number = self.sample(left[1], 1)
            right = self.sum() if roll > 0.85 else (str(number), lambda row: number)
        if random.random() < 0.2:
            left, right = right, left
        blank = random.choice([" ", " ", ""])
        return blank.join([left[0], sign, right[0]]), lifted(COMPARISONS[sign], left[1], right[1])

    def condition(self, depth, at_least=OR):
        """It is put in parentheses if it binds less tightly than asked, and else seldom."""
        kind = random.choice([OR, AND, AND, NOT, COMPARISON]) if depth > 0 else COMPARISON
        if kind == COMPARISON:
            text, holds = self.comparison()
        elif kind == NOT:
            text, inner = self.condition(depth - 1, NOT)
            text, holds = "not " + text, lambda row: not inner(row)
        else:
            word, joined = (" or ", any) if kind == OR else (" and ", all)
            parts = [self.condition(depth - 1, kind) for _ in range(random.randint(2, 3))]
            text = word.join(part[0] for part in parts)

            def holds(row):
                return joined(part[1](row) for part in parts)
        return f"({text})" if kind < at_least or random.random() < 0.1 else text, holds

    def query(self):
        """The text, and the steps that "then" joins: each a condition and how long it lasts."""
        texts, steps = [], []
        for _ in range(random.choice([1, 1, 1, 2, 2, 3])):
            text, holds = self.condition(random.randint(0, 3))
            length = random.choice([1, 1, 1, 2, 3, 10])
            texts.append(text + (f" for {length}" if length > 1 else ""))
            steps.append((holds, length))
            self.asks_ply |= length > 1 or len(steps) > 1
        return " then ".join(texts), steps


def plies_met(steps, game):
    met = [-1]
    for holds, length in steps:
        held = [holds(row) for row in game]
        met = [ply for ply in range(length - 1, len(game))
               if all(held[ply - length + 1:ply + 1]) and met and met[0] < ply]
    return met


def demand(expected, *command):
    got = [tuple(map(int, line.split("\t"))) for line in run(*command)]
    if got != expected:
        sys.exit(f"{command}\nlacks {sorted(set(expected) - set(got))[:5]}"
                 f" and has {sorted(set(got) - set(expected))[:5]}, as (game, ply)")


def try_query(path, games):
    """Returns whether the query told some plies from others."""
    maker = Maker(games)
    text, steps = maker.query()
    met = [plies_met(steps, game) for game in games]
    words = ["--where", text, "--columns", "game,ply", "--format", "tsv", "--no-header", path]
    words += ["-i"] * maker.ignores_case + ["--ignore-accents"] * maker.ignores_accents
    words += ["-j", random.choice("13")]
    firsts = [(game, plies[0 if maker.asks_ply else -1])
              for game, plies in enumerate(met, 1) if plies]
    every = [(game, ply) for game, plies in enumerate(met, 1) for ply in plies]
    demand(every, "pdn-replay", *words)
    demand(firsts, "pdn-grep", *words)
    return 0 < len(every) < len(maker.rows)


def main(seed, count, *sources):
    random.seed(int(seed))
    files = [read_games(source) for source in sources]
    telling = sum(try_query(*files[i % len(files)]) for i in range(int(count)))
    if telling < int(count) / 5:
        sys.exit(f"only {telling} of {count} queries were met at some plies and not at others")


main(*sys.argv[1:])
