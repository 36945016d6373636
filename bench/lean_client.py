"""HTTP on a bare socket, since a thousand real clients would take the server's CPU."""

import asyncio
import re
from dataclasses import dataclass

SECONDS_TO_ANSWER = 70


@dataclass
class LeanClient:
    """Keeps its connection for as long as the server does."""

    port: int
    headers: str = ""
    _streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def fetch(self, path: str, body: bytes = b"") -> bytes:
        """POST the body, or GET if there is none. Raises OSError unless the status is 200."""
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}"
        request = f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            try:
                return await self._exchange(request)
            except (ConnectionError, EOFError):
                # The server closes a connection that has been idle.
                self.close()
                return await self._exchange(request)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None

    async def _exchange(self, request: bytes) -> bytes:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise OSError(head.splitlines()[0].decode())
        [length] = re.findall(rb"(?i)\ncontent-length: (\d+)", head)
        return await reader.readexactly(int(length))
