"""One WebSocket. It is sent only the latest of what it shows, so a stalled one costs nothing."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from device.phones import guards
from device.table.seats.requests import Phone


class Link:
    def __init__(self, request: web.Request, latest: Callable[[Phone], str | bytes | None]) -> None:
        self.socket = web.WebSocketResponse(
            heartbeat=15, max_msg_size=guards.LARGEST_MESSAGE, compress=False, timeout=1
        )
        self.phone = Phone(request.remote or "")
        self._request, self._latest = request, latest
        self._results: list[str] = []
        self._stirred = asyncio.Event()

    def stir(self) -> None:
        self._stirred.set()

    def reply(self, **result: object) -> None:
        self._results.append(msgspec.json.encode({"type": "result"} | result).decode())
        self.stir()

    async def messages(self, kind: Any) -> AsyncIterator[Any]:
        """Until it closes, breaks a limit or stays a stranger for too long."""
        await self.socket.prepare(self._request)
        sender, allowance = asyncio.create_task(self._send()), guards.Allowance()
        sender.add_done_callback(self._sender_ended)
        deadline = asyncio.get_running_loop().call_later(
            guards.GREETING_SECONDS, self._drop_stranger
        )
        try:
            async for frame in self.socket:
                if frame.type != WSMsgType.TEXT or not allowance.spend():
                    await self.socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too much")
                    break
                try:
                    yield msgspec.json.decode(frame.data, type=kind)
                except (msgspec.DecodeError, RecursionError):
                    self.reply(n=0, error="That message was not understood.")
        finally:
            sender.cancel()
            deadline.cancel()

    def drop(self) -> None:
        if self._request.transport:
            self._request.transport.abort()

    def _sender_ended(self, sender: asyncio.Task[None]) -> None:
        """Or the phone would go on showing an old page."""
        if not sender.cancelled():
            self.drop()
            sender.result()  # a bug is logged by the event loop

    def _drop_stranger(self) -> None:
        if not self.phone.id:
            self.drop()

    async def _send(self) -> None:
        sent = None
        with suppress(TimeoutError, ConnectionError):
            while await self._stirred.wait():
                self._stirred.clear()
                results, self._results = self._results, []
                latest = self._latest(self.phone) if self.phone.id else None
                # An unchanged page is not sent, or its timing would tell of someone's secret.
                fresh, sent = [latest] if latest and latest != sent else [], latest
                async with asyncio.timeout(guards.SEND_SECONDS):
                    for data in (*fresh, *results):
                        await (
                            self.socket.send_str(data)
                            if isinstance(data, str)
                            else self.socket.send_bytes(data)
                        )
