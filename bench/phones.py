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
_PATIENCE = 10


class Phone:
    def __init__(self, port: int, key: str) -> None:
        self.port, self.key, self.cookie = port, key, ""
        self.arrivals: dict[int, float] = {}
        self.sizes: list[int] = []
        self.heard = asyncio.Event()

    async def _send(
        self, method: str, path: str, body: bytes = b""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{method} /t/{self.key}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
        writer.write(f"{head}Cookie: {self.cookie}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        return reader, writer

    async def request(self, method: str, path: str, tap: Json | None = None) -> bytes:
        body = json.dumps({"id": secrets.token_hex(10), **tap}).encode() if tap else b""
        reader, writer = await self._send(method, path, body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        content = await reader.readexactly(int(re.findall(r"Content-Length: (\d+)", head)[0]))
        writer.close()
        if " 200 " not in head[:16]:
            raise RuntimeError(f"{head[:16]} {content!r}")
        self.cookie = next(iter(re.findall(r"Set-Cookie: ([^;]*)", head)), self.cookie)
        return content

    async def listen(self) -> None:
        reader, writer = await self._send("GET", "/events")
        try:
            unpacker = zlib.decompressobj(31) if b"gzip" in await reader.readuntil(b"\r\n\r\n") else None
            while size := int(await reader.readline(), 16):
                chunk = (await reader.readexactly(size + 2))[:-2]
                if found := re.search(rb'data-version="(\d+)"', unpacker.decompress(chunk) if unpacker else chunk):
                    self.arrivals[int(found[1])] = time.perf_counter()
                    self.sizes.append(size)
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

    async def tap(self) -> float | None:
        """Milliseconds from sending the game's next entry to the new state being at every phone; None if lost."""
        entry, sent = self.to_come.pop(0), time.perf_counter()
        try:
            async with asyncio.timeout(_PATIENCE):
                reply = json.loads(
                    await self.phones[entry.get("seat", 0)].request("POST", "/taps", {"entries": [entry]})
                )
                return (max([await phone.arrival(reply["version"]) for phone in self.phones]) - sent) * 1000
        except TimeoutError:
            return None

    def leave(self) -> None:
        for stream in self.streams:
            stream.cancel()
