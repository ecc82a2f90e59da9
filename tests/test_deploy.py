"""The recipe in deploy/, as far as it can be tried without a container engine or a running systemd."""

import getpass
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.https import find_caddy
from tests.support.installed import draws_both_games
from tests.support.records import pad
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.slow

DEPLOY = ROOT / "deploy"
FILLED = {"DOMAIN": "table.test", "COMPANION_INVITE_CODE": "green-meadow-kite"}
HALF_FILLED = [FILLED | {name: ""} for name in FILLED]


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)


def test_the_settings_ship_empty():
    assert set(FILLED) == set(re.findall(r"^(\w+)=$", (DEPLOY / ".env").read_text(), re.MULTILINE))


def test_the_compose_file_is_valid_only_once_it_is_filled_in(need, tmp_path):
    compose = need(shutil.which("docker-compose"), "docker-compose is not installed")
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy")

    def config(values):
        filled = re.sub(r"(?m)^(\w+)=$", lambda line: line[0] + values[line[1]], (DEPLOY / ".env").read_text())
        (folder / ".env").write_text(filled)
        return run(compose, "config", cwd=folder, env={"PATH": os.defpath, "HOME": str(tmp_path)})

    assert ["in deploy/.env" in config(values).stderr for values in HALF_FILLED] == [True, True]
    done = config(FILLED)
    assert done.returncode == 0, done.stderr
    app, caddy = done.stdout.split("\n  caddy:\n")
    assert "COMPANION_PUBLIC_URL: https://table.test" in app
    assert "enable_ipv6: true" in done.stdout
    assert ("ports:" in app, FILLED["COMPANION_INVITE_CODE"] in caddy) == (False, False)


def test_systemd_accepts_the_units_and_they_need_the_settings(need, tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd is not installed")
    caddy = need(find_caddy(), "Caddy is not installed; set CADDY to its path")
    for unit in DEPLOY.glob("*.service"):
        here = unit.read_text().replace("/opt/table-companion", str(ROOT)).replace("/usr/bin/caddy", caddy)
        (tmp_path / unit.name).write_text(here)
    done = run(analyze, "verify", *tmp_path.glob("*.service"))
    # A misspelt setting is only remarked on.
    assert (done.returncode, "table-companion" in done.stderr) == (0, False), done.stderr
    check = re.search(r"ExecStartPre=/bin/sh -c '(.*)'", (DEPLOY / "table-companion.service").read_text())[1]
    passes = [run("/bin/sh", "-c", check.replace("$$", "$"), env=one).returncode == 0 for one in (FILLED, *HALF_FILLED)]
    assert passes == [True, False, False]


def test_a_command_under_systemd_has_the_service_s_user_data_and_settings(tmp_path):
    (tmp_path / "deploy").mkdir()
    (tmp_path / "deploy/.env").write_text('# DOMAIN=no\nDOMAIN="table.test"\n')
    (stand_in := tmp_path / "systemd-run").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    stand_in.chmod(0o700)
    script, unit = (
        (DEPLOY / name).read_text().replace("/opt/table-companion", str(tmp_path))
        for name in ("companion", "table-companion.service")
    )
    given = run("/bin/sh", "-c", script, "companion", "backup", "a b", env={"PATH": f"{tmp_path}:{os.defpath}"}).stdout
    needed = re.findall(r"(?m)^(?:\w*User|\w*Directory\w*|Environment\w*)=.*", unit)
    assert sorted(re.findall(r"(?m)^-p\n(.*)", given)) == sorted(needed)
    assert given.splitlines()[-4:] == ["COMPANION_PUBLIC_URL=https://table.test", f"{tmp_path}/run", "backup", "a b"]


def build_image_in(root):
    """Follows the Dockerfile, with its folders under `root`. Returns its environment, and its other instructions."""
    text = re.sub(r"(?<=[ =])/(src|opt|data)\b", rf"{root}/\1", (DEPLOY / "Dockerfile").read_text())
    python = Path(sys.base_prefix, "bin")
    # Nothing of this machine but its Python and its way to the package index.
    environment = {name: value for name, value in os.environ.items() if re.match(r"(?i)pip_|ssl_|.*_proxy$", name)}
    environment |= {"PATH": f"{python}:{os.defpath}", "HOME": str(Path.home())}
    environment["PIP_COMPILE"] = "false"  # most of the time would go to modules that are never loaded
    folder, others = root, {}
    for instruction, rest in re.findall(r"(?m)^([A-Z]+) (.*)", text.replace("-o nobody", f"-o {getpass.getuser()}")):
        if instruction == "WORKDIR":
            (folder := Path(rest)).mkdir(exist_ok=True)
        elif instruction == "COPY":
            *sources, target = rest.split()
            for source in sources:
                (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(ROOT / source, folder / target)
        elif instruction == "RUN":
            done = run("/bin/sh", "-c", rest, cwd=folder, env=environment)
            assert done.returncode == 0, done.stdout + done.stderr
        elif instruction == "ENV":
            environment |= dict(pair.split("=") for pair in rest.replace("$PATH", environment["PATH"]).split())
        else:
            others[instruction] = rest
    return {name: environment[name] for name in ("PATH", "XDG_DATA_HOME")}, others


@pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads every library again; set CI=true to run it")
def test_the_dockerfile_s_steps_give_a_healthy_server_that_needs_a_code(tmp_path):
    environment, image = build_image_in(tmp_path)
    assert (set(image), image["USER"]) == ({"FROM", "USER", "VOLUME", "HEALTHCHECK", "CMD"}, "nobody")
    shutil.rmtree(tmp_path / "src")
    server = Server("", cwd=image["VOLUME"])
    environment |= {"COMPANION_HOST": "127.0.0.1", "COMPANION_PORT": str(server.port)}
    command = json.loads(image["CMD"])
    check = json.loads(image["HEALTHCHECK"].partition("CMD")[2].replace(":8000", f":{server.port}"))
    assert "COMPANION_INVITE_CODE" in run(*command, env=environment).stderr
    assert run(*check, env=environment).returncode == 1
    server.arguments = ["env", "-i", *(f"{name}={value}" for name, value in (environment | FILLED).items()), *command]
    with server:
        assert run(*check, env=environment).returncode == 0
        assert server.request("POST", "/api/tables", pad())[0] == 403
        key = draws_both_games(server, {"Authorization": "Bearer green-meadow-kite"})
        assert key in run("companion", "tables", env=environment).stdout
    assert Path(image["VOLUME"], "table-companion/tables.db").is_file()
