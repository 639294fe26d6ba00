"""Positions as values, their moves, and what they are worth."""

import copy
import csv
import pickle
import unittest
from pathlib import Path

import pdnkit
from pdnkit import Position
from support import SOURCE, rows, run


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves)
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves)


class Positions(unittest.TestCase):
    def test_perft_gives_the_published_counts(self):
        for variant, depth, nodes in (("international", 5, 27117), ("english", 6, 36768),
                                      ("russian", 5, 7482), ("nine-mens-morris", 3, 24 * 23 * 22)):
            self.assertEqual(perft(Position(variant), depth), nodes, variant)

    def test_perft_is_that_of_pdn_moves_in_every_variant(self):
        self.assertEqual(pdnkit.variants(), [row["name"] for row in rows("pdn-rules")])
        with open(SOURCE / "tests/rules/perft.tsv") as table:
            known = list(csv.DictReader(table, delimiter="\t"))
        starts = [(row["variant"], row["start"]) for row in known if ":" in row["start"]]
        for variant, fen in [(name, None) for name in pdnkit.variants()] + starts[::4]:
            words = ["--variant", variant, "--perft", 3, *(["--fen", fen] if fen else [])]
            self.assertEqual(perft(Position(variant, fen), 3),
                             int(run("pdn-moves", *words).split()[-1]), (variant, fen))

    def test_positions_are_values(self):
        start = Position("international")
        one = start.play("32-28").play("17-21").play("33-29")
        other = start.play("33-29").play("17-21").play("32-28")
        self.assertEqual(len({one, other, start, Position("international")}), 2)
        self.assertNotEqual(start, Position("frisian"))
        self.assertEqual(pdnkit.Game(start).position(), start)
        self.assertEqual([pickle.loads(pickle.dumps(one)), copy.deepcopy(one)], [one, one])
        self.assertEqual((start.turn, one.turn), ("white", "black"))
        self.assertRaises(AttributeError, setattr, start, "fen", one.fen)

    def test_pieces(self):
        position = Position("russian", "W:WKa1:Bh8")
        self.assertEqual([position.piece(square) for square in ("a1", 4, "c3")],
                         [("white", "king"), ("black", "man"), None])
        for square in ("a2", 33, -1, "", "a1x"):
            self.assertRaises(pdnkit.Malformed, position.piece, square)

    def test_a_wrong_move_carries_its_code(self):
        for fen, move, code in (("W:W32,37:B27", "37-31", "must-capture"),
                                ("W:W32:B1", "e4!", "not-a-move"),
                                ("W:WK43:B17,28,38,40", "43x45", "ambiguous-capture")):
            with self.assertRaises(pdnkit.IllegalMove) as caught:
                Position("international", fen).play(move)
            self.assertEqual(caught.exception.diagnostic.code, code)

    def test_solving_and_searching_find_the_win(self):
        """After 32-27 Black's man can only step beside White's, and is taken."""
        position = Position("international", "W:W32:B17")
        self.assertEqual(position.solve(), ("win", 3, ["32-27"]))
        self.assertEqual(position.search(nodes=1000), (100, "#2", "32-27"))
        end = Position("international", "W:W:B17")
        self.assertEqual((end.outcome, end.solve()), (("black", "no-pieces"), ("loss", 0, [])))
        self.assertEqual((end.search().eval, end.search().best), (-100, None))
        self.assertEqual(Position("international", "W:WK47:BK5").solve()[:2], ("draw", None))
        self.assertRaises(pdnkit.OverLimit, Position("international").solve)
        self.assertRaises(pdnkit.OverLimit, Position("english", "W:WK1,K2:BK31").solve, memory=1)

    def test_a_rule_file(self):
        Path("mine.rules").write_text("name mine\nlike english\nfirst white\n")
        position = Position(rules=Path("mine.rules"))
        self.assertEqual((position.variant, len(position.legal_moves)), ("mine", 7))
        Path("same.rules").write_bytes(run("pdn-rules", "russian"))
        Path("other.rules").write_text("name russian\nlike russian\nmen-capture-backwards no\n")
        same, other = Position(rules="same.rules"), Position(rules="other.rules")
        self.assertEqual((same == Position("russian"), other == same), (True, False))
        for own in (position, other):
            self.assertRaises(TypeError, pickle.dumps, own)

    def test_the_picture_is_that_of_pdn_replay(self):
        Path("game.pdn").write_text('[GameType "20"] 1. 32-28 *')
        expected = run("pdn-replay", "--format", "svg", "--flip", "--caption", "", "game.pdn")
        self.assertEqual(Position("international").play("32-28").svg(True), expected.decode())
