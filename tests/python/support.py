"""What the package's tests share. package.test sets the environment."""

import json
import os
import subprocess
from pathlib import Path

import pdnkit

SOURCE = Path(os.environ["PDN_SOURCE"])
CORPUS = SOURCE / "corpus"
TOURNAMENT = CORPUS / "tournament.pdn"


def run(*words):
    """What a command prints. An invalid game is no failure."""
    done = subprocess.run([str(word) for word in words], capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def rows(command, *words):
    return [json.loads(line) for line in run(command, "--format", "json", *words).splitlines()]


def game(text, **options):
    return next(pdnkit.read(text.encode(), **options))
