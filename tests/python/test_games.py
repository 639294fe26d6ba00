"""Games: what they tell, and making and changing them."""

import copy
import random
import subprocess
import unittest

import pdnkit
from pdnkit import Game, Position
from support import game


class Games(unittest.TestCase):
    def test_tags_are_found_by_meaning(self):
        tags = game('[Wit "Ann"] [Site ""] [GameType "20"] 1. 32-28 2-0').tags
        self.assertEqual((tags["White"], tags["Site"], tags["Result"]), ("Ann", "", "2-0"))
        self.assertEqual(list(tags), ["Wit", "Site", "GameType", "Result"])
        self.assertRaises(KeyError, lambda: tags["Black"])

    def test_fields_have_their_types(self):
        read = game('[Date "1987.??.??"] [GameType "20"] 1. 32-28 {[%eval 0.5]} 19-23 2. 28x19 *')
        self.assertEqual([read.field(name) for name in ("year", "complete", "taken", "Black")],
                         [1987, True, ["23"], None])
        self.assertEqual([read.field("balance", ply) for ply in (0, 2, 3, -1)], [0, 0, 1, 1])
        self.assertEqual(read.field("eval", 1), 0.5)
        self.assertRaises(IndexError, read.field, "move", 4)
        self.assertRaisesRegex(pdnkit.Error, "did you mean", read.field, "balanse")
        self.assertRaises(pdnkit.Unsupported, read.field, "known")

    def test_the_walk_has_variations_comments_and_glyphs(self):
        read = game('[GameType "20"] [FEN "W:W32:B19"] 1. 32-28! $14 {Bold.} (1. 32-27) 19-25 *')
        self.assertEqual(read.walk(), [
            ("move", 0, "32-28", "B:W28:B19"), ("glyph", 0, "!", None), ("glyph", 0, "$14", None),
            ("comment", 0, "Bold.", None), ("begin", 1, "", None),
            ("move", 1, "32-27", "B:W27:B19"), ("end", 1, "", None), ("move", 0, "19-25", None)])
        self.assertEqual((read.status, read.moves), ("invalid", ["32-28"]))

    def test_a_position_of_a_game_keeps_its_board_and_its_past(self):
        there_and_back = "48-43 3-8 43-48 8-3 " * 2
        read = game(f'[GameType "20"] [FEN "W:WK48,46,47,36:BK3,4,5,15"] {there_and_back} *')
        self.assertEqual(read.position().outcome, (None, "repetition"))
        self.assertEqual(read.position(7).play("8-3").outcome, (None, "repetition"))
        self.assertIsNone(read.position(4).outcome)
        position = game('[GameType "20,W,8,8,A0,0"] 1. c3-d4 *').position()
        self.assertEqual((len(position.legal_moves), position.piece("d4")), (7, ("white", "man")))
        self.assertEqual(game(str(Game(position, ["f6-e5"]))).position(), position.play("f6-e5"))

    def test_a_game_that_is_built_passes_pdn_check(self):
        dice = random.Random(1)
        built = []
        for variant in pdnkit.variants():
            start = position = Position(variant)
            moves = []
            while len(moves) < 120 and not position.outcome:
                moves.append(dice.choice(sorted(position.legal_moves)))
                position = position.play(moves[-1])
            built.append(Game(variant, moves, {"White": 'A "B" {c} \\', "Black": "Ő"}))
            built.append(Game(start.play(moves[0]), ["{From ply 1.}", *moves[1:]]))
            self.assertEqual((built[-2].moves, built[-1].position()), (moves, position))
        for name in ("built.pdn", "built.xml", "built.json"):
            pdnkit.write(built, name)
            subprocess.run(["pdn-check", "-q", name], check=True)
            again = list(pdnkit.read(name))
            self.assertEqual([one.position() for one in again], [one.position() for one in built])
            self.assertEqual(again[0].tags["White"], 'A "B" {c} \\')

    def test_a_finished_game_gets_its_result(self):
        self.assertEqual(Game(Position("english", "B:W18:B14"), ["14x23"]).tags["Result"], "1-0")

    def test_an_illegal_move_carries_its_diagnostic(self):
        with self.assertRaises(pdnkit.IllegalMove) as caught:
            Game("international", ["32-28", "19-23", "37-32"])
        found = caught.exception.diagnostic
        self.assertEqual((found.code, found.move), ("must-capture", "2. 37-32"))
        self.assertRaises(pdnkit.IllegalMove, Game, "english", ["11-15"], {"FEN": "B:W32:B1"})
        for move in ("", "32-28 19-23", '32-28 * [White "x"]', "{open"):
            self.assertRaises(pdnkit.IllegalMove, Game, "international", [move])

    def test_a_changed_tag_is_checked_and_leaves_copies_alone(self):
        first = Game(Position("international", "W:W32:B27"), ["32x21"], {"Site": "Hill"})
        second = copy.deepcopy(first)
        second.tags["Result"] = "0-2"
        del second.tags["Site"]
        self.assertEqual((first.status, second.status), ("valid", "invalid"))
        self.assertEqual(("Site" in first.tags, "Site" in second.tags), (True, False))
        for name, value in (("a b", "x"), ("White*", "x"), ("A=B", "x"), ("Site", "a\nb")):
            self.assertRaises(pdnkit.Error, second.tags.__setitem__, name, value)
        first.tags.clear()
        self.assertEqual(len(first.tags), 0)

    def test_a_game_draws_its_last_position_if_it_has_one(self):
        self.assertIn("Last move 11-15", Game("english", ["11-15"])._repr_svg_())
        self.assertIsNone(game('[GameType "20"] [FEN "W:W99:B1"] *')._repr_svg_())
