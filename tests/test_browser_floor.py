"""The oldest browsers, as they are stated and as `npm run check` holds the code to them."""

import json
import re
import subprocess

import pytest

from tests.support.server import ROOT

STYLES = """.a { color: color-mix(in srgb, red, blue); }
@supports (color: color-mix(in srgb, red, blue)) { .b { color: color-mix(in srgb, red, blue); } }
.c { width: 3cqw; height: 3dvh; }
.d { .e { color: red; } }
.f { user-select: none; }
.g { -webkit-user-select: none; user-select: none; }
"""
SCRIPT = """[1].toSorted().at(0);
document.querySelector("div")?.showPopover();
AbortSignal.timeout(1);
requestIdleCallback(() => /(?<=a)b/);
export const mine = { toSorted() {} }.toSorted();
"""


@pytest.mark.parametrize("file", ["README.md", "templates/base.html"])
def test_the_floor_that_is_stated_is_the_one_that_is_checked(file):
    oldest = json.loads((ROOT / "package.json").read_text())["oldestBrowsers"]
    assert "needs iOS {iOS}, Chrome {Chrome} or Firefox {Firefox}, or later".format(**oldest) in (
        ROOT / file
    ).read_text("utf-8")


@pytest.mark.slow
def test_the_check_finds_what_an_old_browser_lacks_and_nothing_else(need, tmp_path):
    need((ROOT / "node_modules/css-tree").is_dir(), "the checks for the scripts are not installed; run npm ci")
    (tmp_path / "new.css").write_text(STYLES)
    (tmp_path / "new.js").write_text(SCRIPT)
    run = subprocess.run(["node", ROOT / "tests/js/floor.mjs", tmp_path], capture_output=True, text=True)
    assert run.returncode == 1
    assert re.findall(r"new\.(\w+:\d): \S+\.(\S+) is missing", run.stderr) == [
        ("css:1", "color-mix"),
        ("css:3", "container_query_length_units"),
        ("css:4", "nesting"),
        ("css:5", "user-select"),
        ("js:1", "toSorted"),
        ("js:2", "showPopover"),
        ("js:3", "timeout_static"),
        ("js:4", "requestIdleCallback"),
        ("js:4", "lookbehind_assertion"),
    ]
