"""SDL's renderer, which composes placed layers: on the GPU if there is one."""

import os
import weakref
from collections.abc import Iterable

import PIL.Image
import pygame
from pygame._sdl2.video import Renderer, Texture, Window

from device.screen.layers import Layer, Placement

REPLACE, BLEND, ADD = 0, 1, 2  # SDL's blend modes

os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")


class Canvas:
    """A window's pixels. It must be closed before pygame's display is."""

    def __init__(self, window: Window, accelerated: bool) -> None:
        self.accelerated = accelerated
        self._held = _Held(window, Renderer(window, accelerated=int(accelerated)))
        self.close = weakref.finalize(self, self._held.release)

    @classmethod
    def unseen(cls, size: tuple[int, int]) -> "Canvas":
        """Return a canvas that no monitor shows, for browsers, films and tests."""
        if not pygame.display.get_init():
            named = os.environ.get("SDL_VIDEODRIVER")
            os.environ["SDL_VIDEODRIVER"] = "dummy"
            pygame.display.init()
            del os.environ["SDL_VIDEODRIVER"]
            if named:
                os.environ["SDL_VIDEODRIVER"] = named
        return cls(Window("Vigil", size, hidden=True), accelerated=False)

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height, in pixels."""
        return self._held.renderer.get_viewport().size

    def compose(self, placements: Iterable[Placement]) -> None:
        """Start from black, and draw each placement over the last."""
        renderer = self._held.renderer
        renderer.draw_color = pygame.Color(0, 0, 0, 255)
        renderer.clear()
        self._draw(placements)

    def present(self) -> None:
        """Show what has been composed. After this, it can no longer be read."""
        self._held.renderer.present()

    def image(self) -> PIL.Image.Image:
        """Return what has been composed."""
        surface = pygame.Surface(self.size, 0, 32)
        self._held.renderer.to_surface(surface)
        return PIL.Image.frombytes("RGB", surface.get_size(), surface.get_buffer().raw, "raw", "BGRX")

    def _draw(self, placements: Iterable[Placement]) -> None:
        held = self._held
        for layer, to, alpha, tint, add, angle, part, flip, _ in placements:
            if layer is None and alpha == 255 and not (add or angle):
                held.renderer.draw_color = pygame.Color(*tint)
                held.renderer.fill_rect(pygame.Rect(to))
                continue
            texture = held.texture_of(layer) if layer else held.white
            opaque = layer and layer.opaque and alpha == 255 and not angle
            texture.blend_mode = ADD if add else REPLACE if opaque else BLEND
            texture.alpha = alpha
            texture.color = pygame.Color(*tint)
            texture.draw(part, to, angle, None, flip)


class _Held:
    """All that SDL owns. It crashes unless they are freed in order, which Python may not keep."""

    def __init__(self, window: Window, renderer: Renderer) -> None:
        self.window = window
        self.renderer = renderer
        self.textures: weakref.WeakKeyDictionary[Layer, Texture] = weakref.WeakKeyDictionary()
        white = pygame.Surface((2, 2), pygame.SRCALPHA, 32)
        white.fill((255, 255, 255, 255))
        self.white = Texture.from_surface(renderer, white)

    def texture_of(self, layer: Layer) -> Texture:
        texture = self.textures.get(layer)
        if texture is None:
            assert layer.surface, "a layer belongs to one canvas"
            texture = Texture.from_surface(self.renderer, layer.surface)
            self.textures[layer] = texture
            layer.surface = None
        return texture

    def release(self) -> None:
        self.textures.clear()
        del self.white
        del self.renderer
        self.window.destroy()
