"""Installing into a clean venv outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.records import gaia_begun, truckin
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.slow

PARTS = ("companion", "templates", "static", "migrations", "pyproject.toml", "requirements.txt", "README.md", "LICENSE")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT, cwd=folder)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    # A repository of the work tree, so that changes not yet committed are tested too.
    (repository := folder / "repository").mkdir()
    for part in (*PARTS, ".gitignore"):
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, repository / part)
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads every library again; set CI=true to run it")
@pytest.mark.parametrize(("source", "program"), [(wheel, "gunicorn"), (git_url, "gevent")])
def test_an_installed_companion_serves_both_games(tmp_path, sqlite_url, source, program):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"
    run(*pip, "install", "--no-compile", source(tmp_path), cwd=tmp_path)
    if program == "gevent":  # as on Windows
        run(*pip, "uninstall", "--yes", "gunicorn", cwd=tmp_path)
    with Server(sqlite_url, "--server", program, command=[tmp_path / "venv/bin/companion"], cwd=tmp_path) as server:
        for record, drawn in ((gaia_begun(), "Trading Volume"), (truckin(), "Map of the galaxy")):
            status, page = server.request("GET", f"/t/{server.create(record)}/screen")
            assert (status, drawn in page) == (200, True)
            files = re.findall(r'(?:src|href)="(/[^"]+)"', page)
            assert len(files) > 5
            assert {server.request("GET", file)[0] for file in files} == {200}
