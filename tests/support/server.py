"""The real server, as a process on 127.0.0.1."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APP = (sys.executable, str(ROOT / "app.py"))
SEEDED_APP = (sys.executable, "-m", "tests.support.seeded")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, database, *options, command=APP, cwd=None):
        self.port = free_port()
        self.database = database
        self.arguments = [*command, "serve", "--host", "127.0.0.1", "--port", str(self.port), "--database", database]
        self.arguments += options
        self.cwd = cwd
        self.process = None
        self._output = tempfile.TemporaryFile("a+")  # noqa: SIM115
        # PostgreSQL's backups go there, and must stay out of the developer's own.
        self._data = tempfile.TemporaryDirectory()
        self.data_folder = Path(self._data.name, "table-companion")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._output.close()
        self._data.cleanup()

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read()

    def start(self):
        self.process = subprocess.Popen(
            self.arguments,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            cwd=self.cwd,
            env=os.environ | {"XDG_DATA_HOME": self._data.name},
        )
        wait_until(self._healthy)
        return self

    def _healthy(self):
        assert self.process.poll() is None, self.output
        try:
            return self.request("GET", "/health")[0] == 200
        except OSError:
            return False

    def signal(self, number):
        """To the process group that `start` made: the master and its workers."""
        os.killpg(self.process.pid, number)

    def kill(self):
        if self.process and self.process.poll() is None:
            self.signal(signal.SIGKILL)
            self.process.wait()
            wait_until(self._port_closed)

    def _port_closed(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) != 0

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)

    def request(self, method, path, body=None, headers=None):
        connection = self.connection()
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers or {})
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
            return response.status, json.loads(text) if "json" in response.getheader("Content-Type") else text
        finally:
            connection.close()

    def create(self, record):
        status, reply = self.request("POST", "/api/tables", record)
        assert status == 201, reply
        return reply["key"]

    def add(self, key, entry):
        status, reply = self.request("POST", f"/api/tables/{key}/entries", entry)
        assert status == 201, reply
        return reply

    def summary(self, key):
        return self.request("GET", f"/api/tables/{key}")[1]

    def entries(self, key):
        return self.request("GET", f"/api/tables/{key}/record")[1]["entries"]

    def stream(self, path):
        return Stream(self.connection(), path)


class Stream:
    def __init__(self, connection, path):
        self.connection = connection
        connection.request("GET", path)
        self.response = connection.getresponse()

    def until(self, text, seconds=20):
        """Reads on until a line holds this text."""
        deadline = time.monotonic() + seconds
        while text not in (line := self.response.readline().decode()):
            assert line, "the stream ended"
            assert time.monotonic() < deadline, f"{text} never came"

    def close(self):
        self.response.close()
        self.connection.close()
