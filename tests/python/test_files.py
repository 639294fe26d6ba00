"""Reading and writing give what the commands give."""

import gzip
import io
import os
import tempfile
import unittest
import warnings
import zipfile
from pathlib import Path

import pdnkit
from support import CORPUS, TOURNAMENT, rows, run

GAME_FIELDS = "game,White,Black,Date,year,status,opening,ballot,white_score,balance,move"
PLY_FIELDS = "game,ply,move,taken,balance,captures,comment,eval,choices"


class Agreeing(unittest.TestCase):
    def assert_agrees(self, file):
        with self.subTest(file=file), warnings.catch_warnings():
            warnings.simplefilter("ignore", pdnkit.InputWarning)
            expected = rows("pdn-check", file)
            self.assertTrue(expected)
            self.assertEqual(list(pdnkit.games(file)), expected)
            self.assertEqual(list(pdnkit.games(file, GAME_FIELDS)),
                             rows("pdn-check", "--columns", GAME_FIELDS, file))
            self.assertEqual(list(pdnkit.plies(file)), rows("pdn-replay", file))
            query = "captures >= 2 or ply == 0"
            self.assertEqual(list(pdnkit.plies(file, PLY_FIELDS.split(","), where=query)),
                             rows("pdn-replay", "--where", query, "--columns", PLY_FIELDS, file))


class RealFiles(Agreeing):
    def test_rows(self):
        folders = ("online", "tournaments", "encodings", "morris")
        files = [file for name in folders for file in Path(os.environ["games"], name).iterdir()]
        self.assertGreater(len(files), 20)
        for file in files:
            self.assert_agrees(file)


class Samples(Agreeing):
    def test_rows(self):
        files = sorted(CORPUS.glob("**/*.pdn"))
        Path("all.pdn").write_bytes(b"".join(file.read_bytes() for file in files))
        self.assert_agrees("all.pdn")

    def test_where_selects_as_pdn_grep_does(self):
        for query in ('White == "Heron"', "plies > 70 and year >= 2000", "captures >= 3"):
            expected = rows("pdn-grep", "--where", query, "--columns", "game", TOURNAMENT)
            self.assertTrue(0 < len(expected) < 15)
            self.assertEqual([game.number for game in pdnkit.read(TOURNAMENT, where=query)],
                             [row["game"] for row in expected])

    def test_every_kind_of_source(self):
        data = TOURNAMENT.read_bytes()
        with zipfile.ZipFile("club.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("games.pdn", data)
        zipped = Path("club.zip").read_bytes()
        expected = [str(game) for game in pdnkit.read(TOURNAMENT)]
        self.assertEqual(len(expected), 15)
        for source in (str(TOURNAMENT), "club.zip", data, bytearray(data), memoryview(zipped),
                       io.BytesIO(gzip.compress(data)), io.BytesIO(zipped),
                       io.BytesIO(run("pdn-pack", "-c", TOURNAMENT)), io.StringIO(data.decode())):
            self.assertEqual([str(game) for game in pdnkit.read(source)], expected)

    def test_text_is_not_decoded_twice(self):
        text = '[White "Блиндер"] 1. 32-28 *\n' * 9000
        names = {game.tags["White"] for game in pdnkit.read(io.StringIO(text))}
        self.assertEqual(names, {"Блиндер"})

    def test_a_guess_is_a_warning(self):
        data = '[White "Müller"] [Date "01/02/1981"] 1. 32-28 *'.encode("latin-1")
        with self.assertWarnsRegex(pdnkit.InputWarning, "encoding|read as"):
            list(pdnkit.read(data))
        query = {"encoding": "latin1", "where": 'Date < "1981.01.15"'}
        with self.assertWarnsRegex(pdnkit.InputWarning, "date-order"):
            list(pdnkit.read(data, **query))
        self.assertEqual([len(list(pdnkit.read(data, date_order=order, **query)))
                          for order in ("dmy", "mdy")], [0, 1])

    def test_writing_gives_what_pdn_convert_gives(self):
        Path("many.pdn").write_bytes(TOURNAMENT.read_bytes() * 20 + b"1. 32-28 {a\0b} *")
        for name, options, words in (
            ("a.pdn", {}, []),
            ("b.pdn", {"strip": ["comments", "nags"], "notation": "algebraic", "tidy": True},
             ["--strip", "comments,nags", "--notation", "algebraic", "--tidy"]),
            ("c.XML", {"with_fen": True}, ["--with-fen"]),
            ("d.json", {"captures": "full"}, ["--captures", "full"]),
            ("e.html", {"title": "<Final>"}, ["--title", "<Final>"]),
        ):
            pdnkit.write(pdnkit.read("many.pdn"), name, **options)
            expected = run("pdn-convert", "--to", name[2:].lower(), *words, "many.pdn")
            self.assertEqual(Path(name).read_bytes(), expected, name)
        with tempfile.NamedTemporaryFile("w+") as text:
            pdnkit.write(pdnkit.read("many.pdn"), text)
            text.seek(0)
            self.assertEqual(text.read().encode(), Path("a.pdn").read_bytes())

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        os.mkdir("own")
        data = TOURNAMENT.read_bytes()
        kept = Path("own/kept.pdn")
        kept.write_bytes(data)
        kept.chmod(0o640)
        self.assertRaises(FileExistsError, pdnkit.write, pdnkit.read(kept), kept)
        self.assertRaises(pdnkit.Unsupported, pdnkit.write, [], "own/new.pdn.gz", "pdn")
        for games, options in (
            (pdnkit.read(gzip.compress(data * 30)[:-20]), {}),
            (pdnkit.read(data), {"with_fen": True}),
            (pdnkit.read(data), {"format": "pdz"}),
        ):
            self.assertRaises(pdnkit.Error, pdnkit.write, games, kept, overwrite=True, **options)
            self.assertEqual((os.listdir("own"), kept.read_bytes()), (["kept.pdn"], data))
        pdnkit.write(pdnkit.Game("english", ["11-15"]), kept, overwrite=True)
        self.assertIn("1. 11-15", kept.read_text())
        self.assertEqual(kept.stat().st_mode & 0o777, 0o640)
