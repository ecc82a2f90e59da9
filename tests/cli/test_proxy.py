"""The manual's configuration of nginx, in front of an app that is down."""

import http.client
import os
import re
import shutil
import socket
import subprocess
from contextlib import closing, suppress

import pytest

from tests.support.server import ROOT, free_port, wait_until

pytestmark = pytest.mark.slow

KEY = "0123456789abcdef" * 2


def status_at(port):
    with suppress(OSError), closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        connection.request("GET", f"/t/{KEY}")
        return connection.getresponse().status


def test_nginx_logs_no_key_while_the_app_is_down(need, tmp_path):
    nginx = need(os.environ.get("NGINX") or shutil.which("nginx"), "nginx is not installed; set NGINX to its path")
    [manual] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)
    folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        port, manual = free_port(), manual.replace(":8000", f":{down.getsockname()[1]}")
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; error_log {tmp_path}/error.log info; events {{}}"
            f"http {{ {folders} access_log {tmp_path}/access.log; server {{ listen 127.0.0.1:{port}; {manual} }} }}"
        )
        with subprocess.Popen([nginx, "-c", tmp_path / "nginx.conf", "-e", tmp_path / "error.log"]) as process:
            try:
                assert wait_until(lambda: status_at(port)) == 502
            finally:
                process.terminate()
    assert KEY not in "".join((tmp_path / log).read_text() for log in ("error.log", "access.log"))
