"""Puts the device together, from real parts on a Pi and simulated ones elsewhere."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pygame
from msgspec import structs

from device.app.garbage import share_one_heap
from device.app.loop import Loop, Queue
from device.app.output import Output
from device.app.report import RecentLog, report
from device.app.sources import as_chosen, choices, is_photos, open_source
from device.board import pi_model
from device.camera.source import Source
from device.camera.supervisor import Supervisor
from device.errors import DeviceError
from device.games.installed import installed_games
from device.games.registry import Registry, load_registry
from device.hardware import systemd
from device.hardware.machine import MachineMonitor, survey
from device.hardware.panel import ControlPanel, pi_pins
from device.hardware.system_time import system_time_is_good
from device.hardware.wifi import Wifi
from device.phones.downloads import Files
from device.phones.network import lan_addresses
from device.phones.server import Server
from device.saves.folder import SaveFolder
from device.saves.store import FILE
from device.screen.display import close_display
from device.screen.sound import Speaker
from device.settings import Pins, Settings
from device.speech.announcer import Announcer
from device.speech.piper import what_is_missing
from device.speech.voice import Voice
from device.table.events import Alert, GameFileAdded, Press
from device.table.machine import Invitation, Machine
from device.table.names import Button
from device.table.play.clock import Clock
from device.table.readings.messages import Order, Wants
from device.table.table import Table
from vision.paper.layout import PAGES

BENCH_SCREEN = (1920, 1080)
REAL_CAMERAS = re.compile(r"pi|usb(:\d+)?")
LOOPBACK_ONLY = "Start Vigil with --lan to let phones in."


@dataclass(frozen=True)
class Device:
    """A whole Vigil, ready for its `loop` to run."""

    loop: Loop
    table: Table
    panel: ControlPanel
    camera: Supervisor | None
    server: Server | None
    output: Output


@contextmanager
def assembled(
    settings: Settings,
    folder: Path,
    lan: bool,
    say: Callable[[str], None],
    bench: bool = False,
    open_camera: Callable[[], Source] | None = None,
    configuration: Path | None = None,
    full_screen: bool | None = None,
) -> Iterator[Device]:
    """Open every part, yield the device, and close them all afterwards.

    On the `bench` the pins are mocks, and the screen is drawn unseen. `open_camera` takes the
    place of the source that the settings name. Game files are looked for in the folder `games`
    of `configuration`, and in that of the saves. `full_screen` outranks the settings and the Menu.
    """
    share_one_heap()
    events = Queue()
    model = None if bench else pi_model()
    is_appliance = bool(model) or (systemd.supervised() and not bench)
    homes = (configuration, folder) if configuration else (folder,)
    game_folders = [home / "games" for home in homes]
    registry = load_registry().with_folders(game_folders)
    if registry.problems:
        events.put(Alert(" ".join(registry.problems)))
    had_saves = (folder / FILE).exists()
    with ExitStack() as parts:
        saves = parts.enter_context(closing(SaveFolder(folder)))
        panel = _panel(settings.pins, events, say, on_a_pi=bool(model))
        parts.callback(panel.close)
        clock = Clock(system_time_is_good)
        previews = panel.simulated and not bench
        table = Table(saves.store, installed_games(registry), clock, settings.screen, previews)
        host = table.play.host
        if is_appliance or full_screen is not None:
            full_screen = is_appliance or bool(full_screen)
            host.preferences = structs.replace(host.preferences, full_screen=full_screen)
        full_screen = host.preferences.full_screen
        chosen = as_chosen(settings.camera, saves.store, full_screen)
        source = host.camera = chosen.source
        mains_hz = host.mains_hz = chosen.mains_hz
        is_real = is_appliance or (REAL_CAMERAS.fullmatch(source) and not open_camera)
        # Saves that were lost, and brought back from a backup, come with a report.
        if is_real and not (bench or had_saves or saves.report):
            with table.play.notices.reporting_errors():
                table.play.tour.begin()
        camera = None
        if source != "none":
            open_camera = open_camera or partial(open_source, source, mains_hz)
            camera = Supervisor(open_camera, events.put, settings.camera.mirrored, folder)
            parts.callback(camera.close)

        in_use: tuple[str, int] = source, mains_hz

        def order(message: Order) -> None:
            nonlocal in_use
            if camera is None:
                return
            if isinstance(message, Wants) and (message.source, message.mains_hz) != in_use:
                in_use = message.source, message.mains_hz
                camera.switch(partial(open_source, *in_use))
                output.show_camera(message.source)
            camera.order(message)

        def look_around() -> Machine:
            machine = survey(folder, lan_addresses(), what_is_missing())
            return replace(
                machine,
                cameras=tuple(choices(host.preferences.full_screen).items()) if camera else (),
                has_desktop=not (is_appliance or bench),
                lacks_pins=panel.simulated,
            )

        unseen = BENCH_SCREEN if bench else None
        kind = "photos" if is_photos(source) else source
        output = Output(panel, registry.looks, order, events.put, kind, unseen, full_screen)
        parts.callback(close_display)
        parts.callback(pygame.mixer.quit)
        monitor = MachineMonitor(look_around)
        parts.callback(monitor.close)
        speaker = Speaker(settings.speaker.device, registry.sounds, registry.beds)
        announcer = Announcer(parts.enter_context(closing(Voice(folder))), speaker)
        wifi = Wifi(lambda news: events.put(Alert(news)))
        if monitor.latest.manages_wifi:
            wifi.start()
        recent_log = RecentLog()
        logging.getLogger().addHandler(recent_log)
        parts.callback(logging.getLogger().removeHandler, recent_log)

        server = None
        problem = "" if lan else LOOPBACK_ONLY
        try:
            files = Files(
                folder,
                registry.rules,
                partial(_printable, registry),
                partial(_add_game_file, registry, events),
                registry.emblems,
                registry.colours,
                registry.documents,
                game_folders,
                lambda: report(folder, settings, monitor.latest, recent_log),
            )
            server = Server(events.put, files, settings.phones.port, lan)
            parts.callback(server.close)
        except DeviceError as error:
            problem = str(error)
        invite = partial(_invitation, server.port if server else 0, problem)
        damage = saves.report  # before the loop takes it for the screen
        loop = Loop(
            events,
            table,
            saves,
            panel,
            output,
            speaker,
            announcer,
            monitor,
            order,
            wifi.order,
            server,
            invite,
        )

        if not panel.simulated:
            say(f"{model}: real buttons and LEDs.")
        elif full_screen:
            say("The buttons are keys, and the screen shows the LEDs. Escape opens the Menu.")
        else:
            say("This is no Pi: the buttons and LEDs are simulated.")
        say(f"Camera: {'the simulated mat' if source == 'sim' else source}. Saves: {folder}")
        for skipped in registry.problems:
            say(skipped)
        if damage:
            say(damage)
        say(_how_phones_join(server, loop.view.picture.code, lan) if server else problem)
        if output.problem:
            say(f"There is no display ({output.problem}), and Vigil keeps running.")
            if server and output.window:
                address = f"http://127.0.0.1:{server.port}/table#{server.streams.key}"
                say(f"Work the table in a browser: {address}")
        yield Device(loop, table, panel, camera, server, output)


def _panel(pins: Pins, events: Queue, say: Callable[[str], None], on_a_pi: bool) -> ControlPanel:
    """Keys can be the buttons, so pins that cannot be opened are no reason to stay dark."""

    def pressed(button: Button) -> None:
        events.put(Press(button))

    if on_a_pi:
        try:
            return ControlPanel(pins, pressed, pi_pins())
        except DeviceError as error:
            say(str(error))
            events.put(Alert(f"{error} Meanwhile, use a keyboard, keypad or controller."))
    return ControlPanel(pins, pressed)


def _add_game_file(registry: Registry, events: Queue, content: bytes) -> str:
    for bundle in registry.bundles.values():
        if bundle.add_file:
            news = bundle.add_file(content)
            events.put(GameFileAdded())
            return news
    raise DeviceError("No game that is installed reads game files.")


def _how_phones_join(server: Server, code: str, lan: bool) -> str:
    reach = "" if lan else " (this machine only; --lan lets phones in)"
    return f"Phones: http://127.0.0.1:{server.port}/#{code}{reach}"


def _invitation(port: int, problem: str, machine: Machine) -> Invitation:
    if problem:
        return Invitation(problem=problem)
    if machine.address is None:
        return Invitation(problem="There is no network yet.")
    return Invitation(f"{machine.address}:{port}", hotspot=machine.hotspot)


def _printable(registry: Registry, document: str, paper: str) -> bytes | None:
    from device.games.printables import printables, render  # slow to load, and seldom needed

    if document in printables(registry) and paper in PAGES:
        return render(registry, document, paper)
    return None
