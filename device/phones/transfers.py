"""The routes for files: downloads, the chronicle, cards' emblems, backups and game files."""

import asyncio

from aiohttp import web

from device.errors import DeviceError
from device.phones import guards
from device.phones.connections import Connections
from device.phones.downloads import Files
from device.saves import exchange
from device.saves.everything import ZIP_SIGNATURE
from device.table.messages import LONGEST_ID, Phone, Restore
from engine.core.lists import counted


class Transfers:
    """Files are made and checked on other threads, one at a time, so that play is not held up."""

    def __init__(self, connections: Connections, files: Files) -> None:
        self._connections = connections
        self._files = files
        self._downloading = asyncio.Lock()
        self._uploading = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        """Return the routes to add to the server."""
        return [
            web.get("/download/{what}/{which}", self._download),
            web.get("/chronicle/{game}", self._chronicle),
            web.get("/emblems/{game}/{card:(?:[2-9AJQK]|10)[SHCD]}.svg", self._emblem),
            web.post("/restore", self._restore),
            web.post("/game-file", self._add_game_file),
        ]

    async def _download(self, request: web.Request) -> web.StreamResponse:
        self._connections.gm_phone_of(request, "Only the GM’s phone can download.")
        if request.match_info["what"] in ("everything", "report"):
            self._require_upkeep()
        return await self._file(request.match_info["what"], request.match_info["which"])

    async def _chronicle(self, request: web.Request) -> web.StreamResponse:
        """Serve a finished game's chronicle to any phone, and to whoever has the join code."""
        if "ticket" in request.query:
            self._connections.phone_of(request)
        else:
            await self._connections.check_code(request)
        game = self._connections.games().get(request.match_info["game"])
        if game is None or not game.match.outlook.offers_chronicle:
            raise web.HTTPNotFound(text="That game is not over, or has been closed. Ask the GM.")
        return await self._file("chronicle", f"{game.id}.html")

    async def _file(self, what: str, which: str) -> web.StreamResponse:
        """Only backups are sent to be saved, since browsers warn of the rest over plain HTTP."""
        try:
            async with self._downloading:
                body = await asyncio.to_thread(self._files.download, what, which)
        except DeviceError as error:
            raise web.HTTPConflict(text=str(error)) from error
        if body is None:
            raise web.HTTPNotFound(text="There is no such file.")
        name, content_type = _name_and_type(what, which)
        disposition = "attachment" if what in ("backup", "everything") else "inline"
        headers = {
            "Content-Type": content_type,
            "Content-Disposition": f'{disposition}; filename="vigil-{name}"',
        }
        if what == "chronicle":
            headers["Content-Security-Policy"] = guards.CHRONICLE_POLICY
        return web.Response(body=body, headers=headers)

    async def _emblem(self, request: web.Request) -> web.StreamResponse:
        draw = self._files.emblems.get(request.match_info["game"])
        if draw is None:
            raise web.HTTPNotFound(text="That game has no emblems.")
        svg = await asyncio.to_thread(draw, request.match_info["card"])
        return web.Response(text=svg, content_type="image/svg+xml")

    async def _restore(self, request: web.Request) -> web.StreamResponse:
        self._connections.phone_of(request)  # one whose socket is not back yet may try again
        phone = self._connections.gm_phone_of(request, "Only the GM’s phone can restore a backup.")
        megabytes = guards.LARGEST_BACKUP // 10**6
        too_large = f"That file is over {megabytes} MB, too large for a backup."
        try:
            async with self._uploading:
                content = await guards.uploaded(request, guards.LARGEST_BACKUP, too_large)
                if content.startswith(ZIP_SIGNATURE):
                    return await self._restore_everything(phone, content)
                games = self._files.games
                backup = await asyncio.to_thread(exchange.checked, content, "That file", games)
        except DeviceError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        restore = Restore(backup, request.query.get("id", "")[:LONGEST_ID])
        news = await self._connections.ask(phone, restore, web.HTTPConflict)
        return web.Response(text=news or f"{backup.name} has been restored.")

    async def _restore_everything(self, phone: Phone, content: bytes) -> web.StreamResponse:
        self._require_upkeep()
        backups, news = await asyncio.to_thread(self._files.take_everything, content)
        for backup in backups:
            await self._connections.ask(phone, Restore(backup), web.HTTPConflict)
        return web.Response(text=" ".join([f"Restored {counted(len(backups), 'game')}.", *news]))

    def _require_upkeep(self) -> None:
        pages = self._connections.pages
        if not (pages and pages.view.allows_upkeep):
            raise web.HTTPForbidden(text="First choose Device, Allow upkeep, and say yes there.")

    async def _add_game_file(self, request: web.Request) -> web.StreamResponse:
        self._connections.phone_of(request)
        self._connections.gm_phone_of(request, "Only the GM’s phone can add a game file.")
        too_large = "That is far too large for a game file; check that it is the right one."
        content = await guards.uploaded(request, guards.LARGEST_GAME_FILE, too_large)
        try:
            news = await asyncio.to_thread(self._files.add_game_file, content)
        except DeviceError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        return web.Response(text=news)


def _name_and_type(what: str, which: str) -> tuple[str, str]:
    if what == "backup":
        return f"{which}.json", "application/json"
    if what == "everything":
        return "everything.zip", "application/zip"
    if what == "report":
        return "report.txt", "text/plain; charset=utf-8"
    if what != "chronicle":
        return f"{what}.pdf", "application/pdf"
    if which.endswith(".html"):
        return which, "text/html; charset=utf-8"
    return f"{which}.md", "text/plain; charset=utf-8"
