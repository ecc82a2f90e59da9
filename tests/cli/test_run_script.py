"""`./run`, and what it installs."""

import os
import shutil
import subprocess

import pytest
from packaging.requirements import Requirement

from tests.support.server import ROOT


def test_a_library_that_cannot_be_built_is_not_blamed_on_the_internet(tmp_path):
    for name in ("run", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("python", "pip"):
        (tmp_path / ".venv/bin" / name).write_text('#!/bin/sh\n[ "$1" = -c ] || { echo "No compiler" >&2; exit 1; }')
        os.chmod(tmp_path / ".venv/bin" / name, 0o755)
    run = subprocess.run(["sh", tmp_path / "run"], capture_output=True, text=True)
    *_, reason, said = run.stderr.splitlines()
    assert (run.returncode, reason, "name another Python" in said) == (1, "No compiler", True)


@pytest.mark.parametrize("platform", ["darwin", "linux", "win32"])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.14"])
def test_only_macos_with_python_3_11_takes_the_last_gevent_that_has_a_wheel_for_it(platform, python):
    lines = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines() if line[:6] == "gevent"]
    [wanted] = [one for one in lines if one.marker.evaluate({"sys_platform": platform, "python_version": python})]
    assert ("25.5.1" in wanted.specifier) == ((platform, python) == ("darwin", "3.11"))
