"""random_teams.py SEED: holds the tables of a random team event to a computation from its plan."""
import collections
import json
import random
import subprocess
import sys

SCORES = {"2-0": (2, 0), "1-1": (1, 1), "0-2": (0, 2), "2-0F": (2, 0), "-/+": (0, 2), "0-0": (0, 0)}


def record(round_name, white, black, result):
    tags = {"Round": round_name, "White": white[1], "Black": black[1], "WhiteTeam": white[0],
            "BlackTeam": black[0], "Result": result, "GameType": "20"}
    return "".join(f'[{name} "{value}"] ' for name, value in tags.items() if value) + "*\n"


def play_match(rng, number, teams, boards, games):
    """Returns the board points of the two teams, of which the second is None for a bye."""
    totals = [0, 0]
    for board in range(boards):
        if board > 0 and rng.random() < 0.1:
            continue
        sides = [(rng.choice([team, team.upper()]), f"{team} player {board}") if team else
                 (rng.choice([None, "BYE"]), "BYE") for team in teams]
        result = rng.choice(list(SCORES)) if teams[1] else "2-0"
        if board > 0 and teams[1] and rng.random() < 0.15:
            sides[1] = (rng.choice([None, teams[1]]), "BYE")
            result = "2-0F"
        for side in range(2):
            totals[side] += SCORES[result][side]
        if board % 2:
            sides.reverse()
            result = {"2-0": "0-2", "0-2": "2-0", "2-0F": "0-2F", "-/+": "+/-"}.get(result, result)
        games.append(record(f"{number}.{board + 1}", *sides, result))
    return totals


def table(games, *options):
    done = subprocess.run(["pdn-stat", "--teams", "--format", "json", *options], check=True,
                          input="".join(games), capture_output=True, encoding="utf-8")
    return [json.loads(line) for line in done.stdout.splitlines()]


def main():
    rng = random.Random(int(sys.argv[1]))
    teams = [f"club{i}" for i in range(rng.randint(3, 9))]
    boards = rng.randint(1, 4)
    games = []
    matches = collections.defaultdict(list)
    for number in range(1, rng.randint(2, 8)):
        order = rng.sample(teams, len(teams)) + [None]
        for pair in zip(order[::2], order[1::2]):
            own, other = play_match(rng, number, pair, boards, games)
            for team, opponent, won, lost in ((*pair, own, other), (*pair[::-1], other, own)):
                points = 2 if won > lost else 1 if won == lost > 0 else 0
                matches[team].append((number, opponent, points, won))
    rng.shuffle(games)
    totals = {team: (sum(m[2] for m in matches[team]), sum(m[3] for m in matches[team]))
              for team in teams}
    rows = table(games, "--standings")
    assert [row["rank"] for row in rows] == sorted(row["rank"] for row in rows)
    assert sorted(row["team"].lower() for row in rows) == teams
    for row in rows:
        team = row["team"].lower()
        points = [match[2] for match in matches[team]]
        assert list(row.items()) == list({
            "rank": 1 + sum(total > totals[team] for total in totals.values()),
            "team": row["team"], "played": len(points), "won": points.count(2),
            "drawn": points.count(1), "lost": points.count(0), "points": totals[team][0],
            "board_points": totals[team][1]}.items()), (row, matches[team])
    rows = table(games, "--crosstable", "--tiebreak", "sb")
    names = {row["no"]: row["team"].lower() for row in rows}
    for row in rows:
        own = matches[row["team"].lower()]
        assert sorted((cell["round"], names.get(cell["opponent"]), cell["score"],
                       cell["board_points"]) for cell in row["results"]) == own, row
        assert row["sb"] == sum(match[2] * totals[match[1]][0] for match in own if match[1]), row


main()
