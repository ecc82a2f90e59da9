"""Phones without a browser: seated, each with a stream, using the pages' own routes on 127.0.0.1."""

import asyncio
import json
import re
import secrets
import time
import zlib
from dataclasses import dataclass, field

from companion.core.refusal import Json

LOGGED = 400
# By seat. Every table speaks four languages, so that nothing drawn for one phone serves another by luck.
LANGUAGES = ("en", "de", "fr", "ko")
_PATIENCE = 10


class Phone:
    def __init__(self, port: int, key: str, language: str = "en") -> None:
        self.port, self.key, self.language, self.cookie = port, key, language, ""
        self.arrivals: dict[int, float] = {}
        # Of each event: its bytes as sent, and unpacked.
        self.sizes: list[tuple[int, int]] = []
        # The bytes of each fetch of sheets.
        self.fetches: list[int] = []
        # The addresses of the sheets that it holds.
        self.sheets: list[str] = []
        self.heard = asyncio.Event()

    async def _send(
        self, method: str, path: str, body: bytes = b""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{method} /t/{self.key}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
        head += f"Accept-Language: {self.language}\r\n"
        writer.write(f"{head}Cookie: {self.cookie}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        return reader, writer

    async def _exchange(self, method: str, path: str, body: Json | None = None) -> tuple[str, bytes]:
        reader, writer = await self._send(method, path, b"" if body is None else json.dumps(body).encode())
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            return head, await reader.readexactly(int(re.findall(r"Content-Length: (\d+)", head)[0]))
        finally:
            writer.close()

    async def request(self, method: str, path: str, tap: Json | None = None) -> bytes:
        head, content = await self._exchange(method, path, tap and {"id": secrets.token_hex(10), **tap})
        if " 200 " not in head[:16]:
            raise RuntimeError(f"{head[:16]} {content!r}")
        self.cookie = next(iter(re.findall(r"Set-Cookie: ([^;]*)", head)), self.cookie)
        return content

    async def hold_sheets(self, version: int) -> None:
        """As static/js/table/held.js: the usual sheets, after each change."""
        tags: dict[str, str] = {}
        while True:
            await self.arrival(version + 1)
            await asyncio.sleep(0.2)
            head, content = await self._exchange("POST", "/held", {"tags": list(tags.values()), "lacks_screen": False})
            self.fetches.append(len(content))
            reply = json.loads(zlib.decompress(content, 31) if "gzip" in head else content)
            tags = {name: tag for (name, tag), kept in zip(tags.items(), reply["kept"], strict=True) if kept}
            tags |= {name: tag for name, (tag, _) in reply["fresh"].items()}
            self.sheets = [name.removeprefix(f"/t/{self.key}") for name in tags if name.startswith("/")]
            version = reply["version"]

    async def open_a_sheet(self) -> None:
        """A held sheet is fetched again when a player opens it."""
        if self.sheets:
            await self._exchange("GET", self.sheets[len(self.fetches) % len(self.sheets)])

    async def listen(self) -> None:
        reader, writer = await self._send("GET", "/events")
        try:
            unpacker = zlib.decompressobj(31) if b"gzip" in await reader.readuntil(b"\r\n\r\n") else None
            while size := int(await reader.readline(), 16):
                chunk = (await reader.readexactly(size + 2))[:-2]
                event = unpacker.decompress(chunk) if unpacker else chunk
                if found := re.search(rb"version\W+(\d+)", event):
                    self.arrivals[int(found[1])] = time.perf_counter()
                    self.sizes.append((size, len(event)))
                    self.heard.set()
        finally:
            writer.close()

    async def arrival(self, version: int) -> float:
        while not (times := [when for seen, when in self.arrivals.items() if seen >= version]):
            self.heard.clear()
            await self.heard.wait()
        return min(times)


@dataclass
class Table:
    phones: list[Phone]
    to_come: list[Json]
    streams: list[asyncio.Task[None]] = field(default_factory=list)

    async def sit_down(self) -> None:
        for seat, phone in enumerate(self.phones):
            await phone.request("GET", "")
            await phone.request("POST", "/taps", {"op": "sit", "seat": seat})
        self.streams = [asyncio.create_task(phone.listen()) for phone in self.phones]
        await asyncio.wait_for(asyncio.gather(*(phone.arrival(0) for phone in self.phones)), _PATIENCE)

    def hold_sheets(self) -> None:
        self.streams += [asyncio.create_task(phone.hold_sheets(max(phone.arrivals))) for phone in self.phones]

    async def fetched(self, count: int) -> None:
        """Waits until each phone has fetched its sheets so often."""
        async with asyncio.timeout(6 * _PATIENCE):
            while any(len(phone.fetches) < count for phone in self.phones):
                await asyncio.sleep(0.05)

    async def tap(self) -> float | None:
        """Milliseconds from sending the game's next entry to the new state being at every phone; None if lost."""
        entry = self.to_come.pop(0)
        await (mover := self.phones[entry.get("seat", 0)]).open_a_sheet()
        sent = time.perf_counter()
        try:
            async with asyncio.timeout(_PATIENCE):
                reply = json.loads(await mover.request("POST", "/taps", {"entries": [entry]}))
                return (max([await phone.arrival(reply["version"]) for phone in self.phones]) - sent) * 1000
        except TimeoutError:
            return None

    def leave(self) -> None:
        for stream in self.streams:
            stream.cancel()
