"""The web server, on a thread of its own. It changes nothing: it only queues requests."""

import asyncio
import os
import threading
from collections.abc import Sequence

from aiohttp import web

from device.errors import DeviceError
from device.phones import assets, guards
from device.phones.connections import Connections, Post
from device.phones.downloads import Files
from device.phones.drawings import Drawings
from device.phones.listeners import Listeners
from device.phones.pages import Pages
from device.phones.streams import Streams
from device.phones.transfers import Transfers
from device.table.messages import Message, Phone
from device.table.play.feed import Item
from device.table.view.table_view import PhonesView


class Server:
    """Serves the phones' pages and the screen's streams, and posts what they say to the table.

    Its public methods, and those of its `streams`, are for the table's thread.
    """

    def __init__(self, post: Post, files: Files, port: int, lan: bool) -> None:
        self._files = files
        self._loop = asyncio.new_event_loop()
        self._connections = Connections(post)
        self._listeners = Listeners(self._connections)
        self.streams = Streams(self._connections, self._loop)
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
        pages = self._connections.pages
        if pages is None or view is not pages.view:
            self._connections.pages = Pages(view, self._files.emblems, self._files.documents)
            self._loop.call_soon_threadsafe(self._connections.stir, "phone")

    def tell(self, items: Sequence[Item]) -> None:
        """Pass these on to whoever is listening."""
        if items:
            self._loop.call_soon_threadsafe(self._listeners.tell, items)

    def close(self) -> None:
        """Drop every connection, and end the thread."""

        async def stop() -> None:
            self._listeners.close()
            for link in self._connections.all():
                link.drop()
            await self._runner.cleanup()

        asyncio.run_coroutine_threadsafe(stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _app(self) -> web.Application:
        app = web.Application(
            middlewares=[guards.same_site], client_max_size=guards.LARGEST_MESSAGE
        )
        app.add_routes(assets.routes())
        app.router.add_get("/socket", self._phone)
        app.add_routes(self.streams.routes())
        app.add_routes(self._listeners.routes())
        app.add_routes(Transfers(self._connections, self._files).routes())
        app.add_routes(Drawings(self._connections).routes())
        return app

    async def _phone(self, request: web.Request) -> web.StreamResponse:
        with self._connections.opened(request, "phone", self._page) as link:
            async for message in link.messages(Message):
                self._connections.forward(link, message)
        return link.socket

    def _page(self, phone: Phone) -> str | None:
        pages = self._connections.pages
        return pages.json_for(phone) if pages else None
