"""The web server, on a thread of its own. It changes nothing: it only queues requests."""

import asyncio
import hmac
import io
import os
import secrets
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import PIL.Image
from aiohttp import web

from device.errors import DeviceError
from device.fonts import FONTS
from device.phones import guards
from device.phones.downloads import Files
from device.phones.drawings import Drawings
from device.phones.link import Link
from device.phones.listeners import Listeners
from device.phones.pages import Pages
from device.phones.remote import Click, Key
from device.table.clock import uptime
from device.table.feed import Item
from device.table.seats.requests import (
    Hello,
    KeepInk,
    Listen,
    Message,
    Phone,
    Presence,
    Request,
    Restore,
)
from device.table.seats.seating import digest
from device.table.view import PhonesView

STATIC = Path(__file__).parent / "static"
STREAM_SIZE = (1600, 900)
STREAM_FRAME_SECONDS = 1 / 20
Post = Callable[[Request | Presence | Key | Click], None]


class Server:
    """Serves the phones' pages and the screen's streams, and posts what they say to the table."""

    def __init__(self, post: Post, files: Files, port: int, lan: bool) -> None:
        self._post = post
        self._files = files
        self.key = secrets.token_urlsafe(12)  # lets a browser on this machine work the simulator
        self._pages: Pages | None = None
        self._listeners = Listeners()
        self._phones: set[Link] = set()
        self._watchers: dict[str, set[Link]] = {"screen": set(), "window": set()}
        self._frames: dict[str, bytes] = {}
        self._shown_at: dict[str, float] = {}
        self._unencoded: dict[str, PIL.Image.Image] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._downloading = asyncio.Lock()
        self._uploading = asyncio.Lock()
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(self._app(), access_log=None, shutdown_timeout=0.2)
        self._loop.run_until_complete(self._runner.setup())
        try:
            site = web.TCPSite(self._runner, "0.0.0.0" if lan else "127.0.0.1", port)
            self._loop.run_until_complete(site.start())
        except OSError as error:
            self._loop.close()
            problem = f"Port {port} cannot be used ({os.strerror(error.errno or 0)})"
            raise DeviceError(
                f"{problem}, so phones are off; choose another with --port."
            ) from error
        self.port: int = self._runner.addresses[0][1]
        self._thread = threading.Thread(target=self._loop.run_forever, name="phones", daemon=True)
        self._thread.start()

    def publish(self, view: PhonesView) -> None:
        """Send each phone its share of this view, if it is a new one."""
        if self._pages is None or view is not self._pages.view:
            self._pages = Pages(view, self._files.emblems)
            self._loop.call_soon_threadsafe(self._stir, self._phones)

    def watched(self) -> set[str]:
        """Return the streams that some browser is showing."""
        return {stream for stream, links in self._watchers.items() if links}

    def hungry(self) -> set[str]:
        """Return the streams for which some browser can take another frame now."""
        return {
            stream
            for stream, links in self._watchers.items()
            if any(link.ready for link in tuple(links))
            and stream not in self._unencoded
            and uptime() >= self._shown_at.get(stream, 0) + STREAM_FRAME_SECONDS
        }

    def show(self, stream: str, picture: PIL.Image.Image) -> None:
        """Send a stream's watchers its next frame."""
        self._shown_at[stream] = uptime()
        self._loop.call_soon_threadsafe(self._queue_frame, stream, picture)

    def tell(self, items: Sequence[Item]) -> None:
        """Pass these on to whoever is listening."""
        if items:
            self._loop.call_soon_threadsafe(self._listeners.tell, items)

    def close(self) -> None:
        """Drop every connection, and end the thread."""

        async def stop() -> None:
            self._listeners.close()
            for link in self._links():
                link.drop()
            await self._runner.cleanup()

        asyncio.run_coroutine_threadsafe(stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _app(self) -> web.Application:
        files = {f"/static/{path.name}": path for path in STATIC.iterdir()}
        files |= {f"/fonts/{style}.ttf": path for style, path in FONTS.items()}
        files |= {
            "/": STATIC / "phone.html",
            "/overlay": STATIC / "overlay.html",
            "/screen": STATIC / "screen.html",
            "/table": STATIC / "screen.html",
        }
        app = web.Application(
            middlewares=[guards.same_site], client_max_size=guards.LARGEST_MESSAGE
        )
        app.add_routes(web.get(route, _file(path)) for route, path in files.items())
        app.router.add_get("/socket", self._phone)
        app.router.add_get("/screen/socket", partial(self._watcher, "screen"))
        app.router.add_get("/table/socket", partial(self._watcher, "window"))
        app.router.add_get("/download/{what}/{which}", self._download)
        app.router.add_get("/chronicle/{game}", self._chronicle)
        app.router.add_get("/events", self._listener)
        app.router.add_get("/emblems/{game}/{card:(?:[2-9AJQK]|10)[SHCD]}.svg", self._emblem)
        app.router.add_post("/restore", self._restore)
        app.router.add_post("/game-file", self._add_game_file)
        drawings = Drawings(
            lambda: self._pages.view if self._pages else None,
            lambda: [link.phone for link in self._phones],
            self._ask_the_table,
        )
        app.add_routes(drawings.routes())
        return app

    async def _phone(self, request: web.Request) -> web.StreamResponse:
        link = self._linked(request, self._phones, guards.MOST_CONNECTIONS, self._page)
        try:
            async for message in link.messages(Message):
                self._post(Request(link.phone, message, partial(self._done, link, message)))
        finally:
            self._phones.discard(link)
            self._count_phones()
        return link.socket

    async def _watcher(self, stream: str, request: web.Request) -> web.StreamResponse:
        watchers = self._watchers[stream]
        link = self._linked(
            request, watchers, guards.MOST_SCREENS, lambda _: self._frames.get(stream)
        )
        try:
            async for message in link.messages(Hello | Key | Click):
                if not isinstance(message, Hello):
                    if stream == "window" and link.phone.id:
                        self._post(message)
                elif stream == "screen":
                    self._post(Request(link.phone, message, partial(self._done, link, message)))
                elif link.phone.address == "127.0.0.1" and hmac.compare_digest(
                    digest(message.code), digest(self.key)
                ):
                    link.phone.id = "window"
                    link.reply(n=message.n, error="")
                else:
                    link.reply(
                        n=message.n,
                        error="Open the whole address that Vigil printed, on its own machine.",
                    )
        finally:
            watchers.discard(link)
        return link.socket

    async def _download(self, request: web.Request) -> web.StreamResponse:
        self._gm_phone(request, "Only the GM’s phone can download.")
        body = await self._made(request.match_info["what"], request.match_info["which"])
        return web.Response(body=body, content_type="application/octet-stream")

    async def _chronicle(self, request: web.Request) -> web.StreamResponse:
        """Serve a finished game's chronicle to whoever has scanned the last screen's code."""
        await self._check_code(request)
        which = request.match_info["game"]
        games = self._pages.view.games if self._pages else ()
        if which not in [str(game.id) for game in games if game.match.outlook.offers_chronicle]:
            raise web.HTTPNotFound(text="That game is not over, or has been closed. Ask the GM.")
        headers = {
            "Content-Security-Policy": guards.CHRONICLE_POLICY,
            "Content-Disposition": f'inline; filename="vigil-{which}.html"',
        }
        body = await self._made("chronicle", f"{which}.html")
        return web.Response(body=body, content_type="text/html", charset="utf-8", headers=headers)

    async def _made(self, what: str, which: str) -> bytes:
        try:
            async with self._downloading:
                body = await asyncio.to_thread(self._files.download, what, which)
        except DeviceError as error:
            raise web.HTTPConflict(text=str(error)) from error
        if body is None:
            raise web.HTTPNotFound(text="There is no such file.")
        return body

    async def _emblem(self, request: web.Request) -> web.StreamResponse:
        draw = self._files.emblems.get(request.match_info["game"])
        if draw is None:
            raise web.HTTPNotFound(text="That game has no emblems.")
        svg = await asyncio.to_thread(draw, request.match_info["card"])
        return web.Response(text=svg, content_type="image/svg+xml")

    async def _restore(self, request: web.Request) -> web.StreamResponse:
        phone = self._gm_phone(request, "Only the GM’s phone can restore a backup.")
        try:
            async with self._uploading:
                content = await guards.uploaded_backup(request)
                backup = await asyncio.to_thread(self._files.uploaded, content)
        except DeviceError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        problem, news = await self._ask_the_table(phone, Restore(backup))
        if problem:
            raise web.HTTPConflict(text=problem)
        return web.Response(text=news)

    async def _add_game_file(self, request: web.Request) -> web.StreamResponse:
        self._gm_phone(request, "Only the GM’s phone can add a game file.")
        refusal = "That is far too large for a game file; check that it is the right one."
        content = await guards.uploaded(request, guards.LARGEST_GAME_FILE, refusal)
        try:
            return web.Response(text=await asyncio.to_thread(self._files.add_game_file, content))
        except DeviceError as error:
            raise web.HTTPBadRequest(text=str(error)) from error

    async def _listener(self, request: web.Request) -> web.StreamResponse:
        await self._check_code(request)
        return await self._listeners.stream(request)

    async def _check_code(self, request: web.Request) -> None:
        asking = Listen(request.query.get("code", ""))
        problem, _ = await self._ask_the_table(Phone(request.remote or ""), asking)
        if problem:
            raise web.HTTPForbidden(text=problem)

    async def _ask_the_table(
        self, phone: Phone, message: Restore | KeepInk | Listen
    ) -> tuple[str, str]:
        """Return an error and a result, once the table's thread has them."""
        outcome: Future[tuple[str, str]] = Future()
        outcome.set_running_or_notify_cancel()  # so that a phone that leaves cannot cancel it
        self._post(Request(phone, message, lambda *result: outcome.set_result(result)))
        return await asyncio.wrap_future(outcome)

    def _gm_phone(self, request: web.Request, refusal: str) -> Phone:
        """Return the phone whose token a request carries, if it sits in the GM's seat."""
        asking = digest(request.headers.get("Authorization", ""))
        pages = self._pages
        for link in self._phones:
            if link.phone.id == asking and pages and pages.view.sitting.is_gm(link.phone):
                return link.phone
        raise web.HTTPForbidden(text=refusal)

    def _linked(
        self,
        request: web.Request,
        links: set[Link],
        most: int,
        latest: Callable[[Phone], str | bytes | None],
    ) -> Link:
        neighbours = [link for link in self._links() if link.phone.address == request.remote]
        if len(links) >= most or len(neighbours) >= guards.MOST_FROM_ONE_ADDRESS:
            raise web.HTTPServiceUnavailable(text="Too many are connected. Close a tab somewhere.")
        link = Link(request, latest)
        links.add(link)
        return link

    def _links(self) -> set[Link]:
        return self._phones.union(*self._watchers.values())

    def _page(self, phone: Phone) -> str | None:
        return self._pages.json_for(phone) if self._pages else None

    def _done(self, link: Link, message: Message, error: str, token: str) -> None:
        """Called on the table's thread."""
        greeting = {"token": token, "clock": uptime()} if isinstance(message, Hello) else {}
        self._loop.call_soon_threadsafe(partial(link.reply, n=message.n, error=error, **greeting))
        if greeting:
            self._loop.call_soon_threadsafe(self._count_phones)

    def _count_phones(self) -> None:
        self._post(Presence(frozenset(link.phone.id for link in self._phones)))

    def _stir(self, links: set[Link]) -> None:
        for link in links:
            link.stir()

    def _queue_frame(self, stream: str, picture: PIL.Image.Image) -> None:
        if stream not in self._unencoded:
            task = self._loop.create_task(self._encode(stream))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._unencoded[stream] = picture

    async def _encode(self, stream: str) -> None:
        """Frames that arrive meanwhile replace each other."""
        encoded = None
        while (picture := self._unencoded[stream]) is not encoded:
            self._frames[stream] = await asyncio.to_thread(_jpeg, picture)
            encoded = picture
            self._stir(self._watchers[stream])
        del self._unencoded[stream]


def _file(path: Path) -> Callable[[web.Request], Awaitable[web.StreamResponse]]:
    async def serve(request: web.Request) -> web.StreamResponse:
        return web.FileResponse(path)

    return serve


def _jpeg(picture: PIL.Image.Image) -> bytes:
    picture.thumbnail(STREAM_SIZE, PIL.Image.Resampling.BILINEAR)
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88)
    return file.getvalue()
