"""Installing into a new venv outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.support.installed import draws_both_games
from tests.support.server import ROOT, Server

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads libraries again; set CI=true to run it"),
]

PARTS = ("companion", "templates", "static", "migrations", "pyproject.toml", "requirements.txt", "README.md", "LICENSE")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def git_url(folder):
    # A repository of the work tree, so that changes not yet committed are tested too.
    (repository := folder / "repository").mkdir()
    for part in (*PARTS, ".gitignore"):
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, repository / part)
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


def test_a_wheel_from_the_source_archive_has_every_file(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name.removeprefix("companion/") for name in wheel.namelist()}
    files = (file for part in PARTS for file in (ROOT / part).rglob("*") if file.is_file() and file.suffix != ".pyc")
    assert {file.relative_to(ROOT).as_posix().removeprefix("companion/") for file in files} - packed == set()


def test_an_installation_from_git_serves_both_games_without_gunicorn(tmp_path, sqlite_url):
    """As on Windows. It borrows its libraries: the Dockerfile's test downloads them, and serves with gunicorn."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    [libraries] = tmp_path.glob("venv/lib/*/site-packages")
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if not library.name.startswith(("gunicorn", "psycopg")):
            (libraries / library.name).symlink_to(library)
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"
    run(*pip, "install", "--no-compile", "--no-deps", git_url(tmp_path), cwd=tmp_path)
    with Server(sqlite_url, "--server", "gevent", command=[tmp_path / "venv/bin/companion"], cwd=tmp_path) as server:
        draws_both_games(server)
