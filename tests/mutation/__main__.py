"""Tries every mutant of the rules that no earlier run has killed, and prints the figures by area."""

import argparse
import importlib
import os
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tests.mutation.mutants import mutants_of, rule_files
from tests.mutation.runner import Runner

VERDICTS, SURVIVORS = Path("mutants/verdicts.txt"), Path("mutants/survivors.txt")
DEAD = ("killed", "endless")
PLUGINS_OFF = ("cacheprovider", "logging", "warnings", "unraisableexception", "threadexception", "faulthandler")


def called_on_import():
    """By file and name. What these functions have built is there before any mutant."""
    called = set()
    sys.settrace(lambda frame, *_: called.add((frame.f_code.co_filename, frame.f_code.co_qualname)))
    importlib.import_module("companion.games")
    sys.settrace(None)
    return called


def try_mutants(runner):
    known = dict(line.split()[:2] for line in VERDICTS.read_text().splitlines())
    by_area = defaultdict(Counter)
    with VERDICTS.open("a", buffering=1) as verdicts, SURVIVORS.open("w", buffering=1) as survivors:
        for path in paths:
            area = "/".join(path.parts[2:4]) if path.parts[2] == "gaia" else path.parts[2]
            for mutant in mutants_of(path):
                if (verdict := known.get(mutant.id)) not in DEAD:
                    verdict = runner.verdict_on(mutant)
                    if verdict == "unreached" and (str(path.resolve()), mutant.name) in on_import:
                        verdict = "on-import"
                    print(mutant.id, verdict, mutant, file=verdicts)
                if verdict not in DEAD:
                    print(verdict, mutant, file=survivors)
                by_area[area][verdict] += 1
    for area, counts in by_area.items():
        dead, tried = sum(counts[verdict] for verdict in DEAD), counts.total() - counts["on-import"]
        print(f"{area}: {dead} of {tried} died ({dead / max(1, tried):.1%})", dict(counts))


parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
parser.add_argument("parts", nargs="*", default=[""], help="only the files whose path has one of these")
parser.add_argument("--patience", type=float, default=1, help="seconds of tests after which a mutant has survived")
parser.add_argument("--tests", nargs="+", default=["tests/games"], help="only these test files")
options = parser.parse_args()

paths = [path for path in rule_files() if any(part in str(path) for part in options.parts)]
on_import = called_on_import()
if not VERDICTS.exists():
    VERDICTS.parent.mkdir(exist_ok=True)
    VERDICTS.touch()
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
arguments = [*options.tests, "--quick", "-qs", "--assert=plain", *(f"-pno:{name}" for name in PLUGINS_OFF)]
sys.exit(pytest.main(arguments, plugins=[Runner(paths, try_mutants, options.patience, VERDICTS.stat().st_mtime)]))
