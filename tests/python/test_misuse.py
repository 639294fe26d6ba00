"""No misuse ends the process: it gives an exception or a right answer."""

import collections
import copy
import gc
import io
import itertools
import pickle
import signal
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

import pdnkit
from pdnkit import Game, Position
from support import TOURNAMENT

DATA = TOURNAMENT.read_bytes()
WRONG = (None, 0, -1, 2 ** 70, 1.5, b"x", "", "a\0b", "\ud800", "\udcff", [], [1], {1: 2}, object())


class File:
    def __init__(self, read):
        self.read = read


class Misuse(unittest.TestCase):
    def test_a_game_outlives_its_closed_reader_and_a_position_its_game(self):
        with pdnkit.read(bytearray(DATA)) as reader:
            game = next(reader)
        reader.close()
        self.assertRaisesRegex(pdnkit.Error, "closed", next, reader)
        tags, position = game.tags, game.position(0)
        del reader, game
        gc.collect()
        self.assertEqual(tags["White"], "Heron")
        del tags
        self.assertEqual(len(position.play("32-28").legal_moves), 9)

    def test_an_exception_in_read_comes_out_after_the_games_before_it(self):
        for failure in (OSError("gone"), KeyboardInterrupt(), StopIteration()):
            parts = [DATA * 30, DATA[:400]]

            def read(size):
                if not parts:
                    raise failure
                return parts.pop(0)

            lengths = []
            with self.assertRaises((type(failure), RuntimeError)):
                for game in pdnkit.read(File(read)):
                    lengths.append(len(game.moves))
            self.assertEqual(lengths[:-1], [len(game.moves) for game in pdnkit.read(DATA * 30)])

    def test_no_interrupt_is_lost(self):
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        position = Position("english")
        for microseconds in range(500, 700):
            with self.assertRaises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, microseconds / 1e6)
                for _ in range(100000):
                    position.play("11-15")

    def test_a_read_that_gives_the_wrong_thing_or_calls_back(self):
        for value in (None, 5, [b"x"]):
            self.assertRaises(TypeError, list, pdnkit.read(File(lambda size: value)))
        reader = pdnkit.read(File(lambda size: next(reader)))
        self.assertRaises(ValueError, next, reader)
        reader = pdnkit.read(File(lambda size: reader.close() or b""))
        self.assertRaises(StopIteration, next, reader)
        file = io.BytesIO(DATA)
        reader = pdnkit.read(file)
        file.close()
        self.assertRaises(ValueError, next, reader)

    def test_a_failed_input_raises_with_its_diagnostic(self):
        self.assertRaises(pdnkit.ReadError, list, pdnkit.read("absent.pdn"))
        with self.assertRaises(pdnkit.Malformed) as caught:
            list(pdnkit.read(b"Dear members,"))
        self.assertEqual(caught.exception.diagnostic.code, "no-games")
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).diagnostic.code, "no-games")
        for options in ({"where": "ply >"}, {"variant": "x"}, {"strict": "x"}):
            self.assertRaises(pdnkit.Error, pdnkit.read, DATA, **options)
        self.assertRaises(TypeError, pdnkit.read, DATA, notation="numeric")
        self.assertRaises(TypeError, pdnkit.write, [], io.BytesIO(), where="plies > 1")

    def test_wrong_arguments(self):
        position = Position("english", "W:WK1:BK32")
        game = Game(position, ["1-5"])
        calls = (
            Position, Game, game.field, game.tags.__setitem__,
            lambda a, b: Position(None, a, rules=b), lambda a, b: Game(position, a, b),
            lambda a, b: Game(position, [a, b]), lambda a, b: game.field("fen", a),
            lambda a, b: game.position(a), lambda a, b: game.tags[a],
            lambda a, b: game.tags.__setitem__("Site", a), lambda a, b: game.tags.pop(a),
            lambda a, b: position.play(a), lambda a, b: position.piece(a),
            lambda a, b: position.solve(a), lambda a, b: position.search(a or 1),
            lambda a, b: list(pdnkit.read(a, where=b)), lambda a, b: list(pdnkit.games(DATA, a)),
            lambda a, b: next(pdnkit.plies(DATA, a, b)), lambda a, b: pdnkit.write(game, a, b),
            lambda a, b: pdnkit.write(a, io.BytesIO(), strip=b),
        )
        expected = (pdnkit.Error, TypeError, ValueError, LookupError, AttributeError, OSError)
        for call in calls:
            refused = 0
            for arguments in itertools.product(WRONG, repeat=2):
                try:
                    call(*arguments)
                except expected:
                    refused += 1
            self.assertGreater(refused, 0)
        self.assertEqual(game.moves, ["1-5"])

    def test_copies_free_nothing_twice(self):
        reader = pdnkit.read(DATA)
        game = next(reader)
        copies = [copy.copy(reader), copy.copy(game), copy.deepcopy(game), copy.copy(game.tags)]
        del copies
        gc.collect()
        self.assertEqual((game.tags["White"], next(reader).number), ("Heron", 2))
        self.assertRaises(TypeError, pickle.dumps, game)

    def test_threads_share_a_reader_a_game_and_a_position(self):
        sys.setswitchinterval(1e-5)
        reader = pdnkit.read(io.BytesIO(DATA * 40))
        game = next(pdnkit.read(DATA))
        position = game.position(10)

        def look():
            return (game.moves, game.walk(), game.field("opening"), position.svg(),
                    position.search(nodes=50), position.play(min(position.legal_moves)))

        def work(thread):
            seen = []
            for one in reader:
                seen.append(one.number)
                game.tags[f"Thread{thread}"] = str(len(seen))
                self.assertEqual(look(), alone)
            return seen

        alone = look()
        with ThreadPoolExecutor(6) as pool:
            shares = list(pool.map(work, range(6)))
        self.assertEqual(sorted(sum(shares, [])), list(range(1, 601)))
        self.assertEqual([int(game.tags.get(f"Thread{thread}", 0)) for thread in range(6)],
                         [len(share) for share in shares])

    def test_a_reader_is_closed_under_other_threads(self):
        reader = pdnkit.read(File(lambda size: DATA))
        with ThreadPoolExecutor(3) as pool:
            readings = [pool.submit(collections.deque, reader, 0) for _ in range(3)]
            next(reader)
            reader.close()
        for reading in readings:
            self.assertIsInstance(reading.exception(), pdnkit.Malformed)
