"""The recipe's Caddy on 127.0.0.1, and a slow network in front of it."""

import asyncio
import http.client
import os
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager, suppress

from tests.support.phone import HOST
from tests.support.server import ROOT, free_port, wait_until

# Added to the shipped file: Caddy is its own authority, trusted by nobody, and talks to no other host.
_ON_LOOPBACK = """{{
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
"""


def find_caddy():
    return os.environ.get("CADDY") or shutil.which("caddy")


class Caddy:
    def __init__(self, folder, app_port):
        self.folder, self.app_port, self.port = folder, app_port, free_port()
        self.log = folder / "caddy.log"

    def __enter__(self):
        shipped = (ROOT / "deploy/Caddyfile").read_text()
        assert shipped.startswith("{\n")
        (file := self.folder / "Caddyfile").write_text(_ON_LOOPBACK.format(port=self.port) + shipped[2:])
        environment = {"HOME": str(self.folder), "DOMAIN": HOST, "APP": f"127.0.0.1:{self.app_port}"}
        with self.log.open("w") as log:
            command = [find_caddy(), "run", "--config", file]
            self.process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            wait_until(self._answers)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError):
            return self.request("GET", "/health")

    def request(self, method, path, headers=None):
        """Checks the certificate against this Caddy's own authority."""
        trust = ssl.create_default_context(cafile=self.folder / ".local/share/caddy/pki/authorities/local/root.crt")
        with closing(http.client.HTTPConnection(HOST)) as connection:
            connection.sock = trust.wrap_socket(socket.socket(), server_hostname=HOST)
            connection.sock.settimeout(20)
            connection.sock.connect(("127.0.0.1", self.port))
            connection.request(method, path, headers=headers or {})
            (response := connection.getresponse()).read()
            return response


class SlowNetwork:
    """Passes connections on to a port, with a round trip of 300 ms."""

    ONE_WAY = 0.15

    def __init__(self, to_port):
        self._to_port, self._open, self._loop = to_port, set(), asyncio.new_event_loop()
        self._down = self._deaf = False

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._do(asyncio.start_server(self._connected, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def __exit__(self, *_):
        self._down = True
        self._cut()
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @contextmanager
    def dropped(self):
        self._down = True
        self._cut()
        yield
        self._down = False

    @contextmanager
    def changing(self):
        """As on leaving the Wi-Fi: what is sent still arrives, no answer does, and then every connection is new."""
        self._deaf = True
        yield
        self._cut()
        self._deaf = False

    def _do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(20)

    def _cut(self):
        async def cut():
            for task in self._open:
                task.cancel()
            await asyncio.gather(*self._open, return_exceptions=True)

        self._do(cut())

    def _connected(self, from_phone, to_phone):
        if self._down:
            return to_phone.transport.abort()
        self._open.add(task := self._loop.create_task(self._relay(from_phone, to_phone)))
        task.add_done_callback(lambda _: (self._open.discard(task), to_phone.transport.abort()))
        return None

    async def _relay(self, from_phone, to_phone):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._to_port)
        with closing(to_server), suppress(OSError):
            await asyncio.gather(self._carry(from_phone, to_server, False), self._carry(from_server, to_phone, True))

    async def _carry(self, source, target, is_answer):
        def arrive(data):
            if not target.is_closing() and not (is_answer and self._deaf):
                target.write(data)

        while data := await source.read(65536):
            self._loop.call_later(self.ONE_WAY, arrive, data)
        self._loop.call_later(self.ONE_WAY, target.close)
