"""Forty phones, in a process of their own. Prints how long each ballot took to show."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from typing import Any

import aiohttp

from device.errors import DeviceError

PHONES, ROUNDS = 40, 10


class Voter:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self.game: dict[str, Any] = {}

    async def ask(self, **message: object) -> None:
        await self._socket.send_json(message)
        while (reply := await self._socket.receive_json())["type"] != "result":
            self.game = reply["games"][0]
        if reply["error"]:
            raise DeviceError(reply["error"])

    async def vote(self, nth: int, started: float) -> float:
        prompt = next(p for p in self.game["player"]["prompts"] if p["key"].endswith("ballot"))
        key, name = prompt["asks"][0]["options"][nth]
        await self.ask(type="reply", game=self.game["id"], prompt=prompt["id"], values=[key])
        while self._ballot() != [["Sacrifice", name]]:
            self.game = (await self._socket.receive_json())["games"][0]
        return (time.perf_counter() - started) * 1000

    def _ballot(self) -> object:
        pieces = self.game["player"]["pieces"]
        return next((piece["rows"] for piece in pieces if piece["id"] == "ballot"), None)

    async def sit(self, code: str, seat: int) -> None:
        await self.ask(type="hello", code=code)
        while not self.game:
            self.game = (await self._socket.receive_json())["games"][0]
        await self.ask(type="take", game=self.game["id"], seat=self.game["seats"][seat]["id"])
        while not self.game["seat"]:
            self.game = (await self._socket.receive_json())["games"][0]

    async def catch_up(self) -> None:
        with suppress(TimeoutError):
            while True:
                self.game = (await self._socket.receive_json(timeout=0.3))["games"][0]


async def party(port: str, code: str) -> list[float]:
    async with aiohttp.ClientSession() as session:
        voters = [
            Voter(await session.ws_connect(f"ws://127.0.0.1:{port}/socket")) for _ in range(PHONES)
        ]
        for seat, voter in enumerate(voters):
            await voter.sit(code, seat)
        waits: list[float] = []
        for nth in range(ROUNDS):
            await asyncio.gather(*(voter.catch_up() for voter in voters))
            started = time.perf_counter()
            waits += await asyncio.gather(*(voter.vote(nth, started) for voter in voters))
        return waits


if __name__ == "__main__":
    print(json.dumps(asyncio.run(party(*sys.argv[1:]))))
