"""Where pictures go: the Pi's screen, the simulator's window, or only to browsers."""

from collections.abc import Callable, Mapping

import PIL.Image
import pygame

from device.app.keyboard import BUTTON_KEYS, Keyboard
from device.errors import DeviceError
from device.hardware.panel import ControlPanel
from device.phones.remote import Click, Key
from device.screen.display import open_display
from device.screen.painter import Painter
from device.screen.scene import Look
from device.screen.screen import Screen
from device.simulator import window
from device.simulator.window import Controls, Window
from device.table.events import Press, Typed
from device.table.picture import Picture
from device.table.readings.messages import Order

RETRY_SECONDS = 5.0
UNSEEN_SIZE = (1280, 720)
SMALLEST_WINDOW = 640


class Output:
    """Draws the table's pictures. `problem` says why nothing is on a monitor."""

    def __init__(
        self,
        panel: ControlPanel,
        looks: Mapping[str, Look],
        order: Callable[[Order], None],
        post: Callable[[Press | Typed], None],
        camera: str,
        unseen: tuple[int, int] | None = None,
    ) -> None:
        """`unseen` draws the screen alone, at that size, as if a monitor showed it."""
        self._panel = panel
        self._looks = looks
        self._order = order
        self._post = post
        self._keyboard = Keyboard(post)
        self._camera = camera
        self._retry_at = 0.0
        self.problem = ""
        self.window: Window | None = None
        self._real = unseen is None
        if unseen:
            self._screen = Screen(Painter(pygame.Surface(unseen, 0, 32)), looks)
        else:
            self._open()

    @property
    def moving(self) -> bool:
        """Whether the screen is in the middle of an animation."""
        return self._screen.paint.moving

    def pump(self, now: float) -> bool:
        """Take in keys and clicks, and return whether the window has been closed."""
        if self.problem:
            if not self._panel.simulated and now >= self._retry_at:
                self._retry_at = now + RETRY_SECONDS
                self._open()
            return False
        for event in pygame.event.get() if self._real else ():
            if event.type == pygame.QUIT:
                return True
            if event.type == pygame.VIDEORESIZE and self.window:
                self._lay_out(pygame.display.get_surface())
            elif event.type == pygame.WINDOWEXPOSED:
                pygame.display.flip()
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._key(pygame.key.name(event.key), event.type == pygame.KEYDOWN)
            elif event.type == pygame.TEXTINPUT:
                self._keyboard.type(event.text)
            elif self.window and event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                self.window.click(event.pos[0] - self._corner[0], event.pos[1] - self._corner[1])
        return False

    def work(self, event: Key | Click) -> None:
        """Take a key or a click from a browser that stands in for the window."""
        width, height = self._surface.get_size()
        if self.window and isinstance(event, Key):
            self._key(event.name.lower(), event.down)
            letter = " " if event.name == "space" else event.name
            if event.down and len(letter) == 1:
                self._keyboard.type(letter)
        elif self.window and isinstance(event, Click):
            self.window.click(event.x * width, event.y * height)

    def draw(self, picture: Picture, controls: Controls, now: float) -> set[str]:
        """Draw the screen and the window, and return which streams have changed."""
        self._keyboard.ask(picture.face.typing)
        changed = {"screen", "window"} if self._screen.draw(picture, now) else set()
        if self.window and self.window.draw(controls):
            changed.add("window")
        if changed and self._real and not self.problem:
            pygame.display.flip()
        return changed

    def still(self, stream: str, upside_down: bool) -> PIL.Image.Image:
        """Return what a stream shows now, the right way up."""
        surface = self._screen.paint.surface if stream == "screen" else self._surface
        image = PIL.Image.frombytes(
            "RGB", surface.get_size(), pygame.image.tostring(surface, "RGB")
        )
        return image.rotate(180) if upside_down and stream == "screen" else image

    def _key(self, name: str, down: bool) -> None:
        if down and self._keyboard.takes_key(name):
            return
        button = BUTTON_KEYS.get(name)
        if button and self._panel.simulated:
            self._panel.push(button, down)
        elif button and down:
            self._post(Press(button))
        elif self.window and down:
            self.window.key(name)

    def _open(self) -> None:
        try:
            self._lay_out(open_display(window.SIZE if self._panel.simulated else None))
            self.problem = ""
        except DeviceError as error:
            if not self.problem:
                self._lay_out(
                    pygame.Surface(window.SIZE if self._panel.simulated else UNSEEN_SIZE, 0, 32)
                )
            self.problem = str(error)

    def _lay_out(self, whole: pygame.Surface) -> None:
        self._surface = whole
        self._corner = (0, 0)
        if self._panel.simulated:
            whole.fill(window.CASE)
            area = pygame.Rect((0, 0), window.SIZE).fit(whole.get_rect())
            # Too small a window shows nothing, and is not worth a crash.
            tiny = area.width < SMALLEST_WINDOW
            self._surface = pygame.Surface(window.SIZE, 0, 32) if tiny else whole.subsurface(area)
            self._corner = area.topleft
            self.window = Window(self._surface, self._panel, self._order, self._camera)
        self._screen = Screen(Painter(self.window.screen if self.window else whole), self._looks)
