"""examples.py PAGE...: runs the Python sessions of man pages or the README, with doctest."""

import doctest
import re
import sys
from pathlib import Path

runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
for page in sys.argv[1:]:
    text = re.sub(r"(?m)^\.Ed$", "", Path(page).read_text("utf-8"))
    text = text.replace("\\&", "").replace("\\e", "\\")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    if not test.examples:
        sys.exit(f"{page} has no examples")
    runner.run(test)
sys.exit(runner.failures > 0)
