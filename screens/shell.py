"""The Textual app. It hands input to a scene strictly in order, and paints what the scene draws.

Textual gives printable keys to the focused widget at once and lets bound keys bubble, which reorders a burst. So no key
reaches its focus or its bindings here. That also leaves no way to its screenshot, links or suspend.
"""

import asyncio
import logging

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.errors import NoWidget
from textual.screen import Screen

from .backlog import Backlog
from .keystrokes import split_escapes, strokes_of
from .scene import Scene
from .settings import Settings
from .widgets.canvas import Canvas
from .widgets.inks import Inks
from .widgets.lines import Line, paragraph
from .widgets.narrow_update import NarrowUpdate

LEAST_WIDTH, LEAST_HEIGHT = 40, 12

logger = logging.getLogger(__name__)


class Shell(App[None]):
    CSS_PATH = "shell.tcss"
    TITLE = "session-tui"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    scene: Scene

    def __init__(self, settings: Settings, driver_class: type[Driver] | None = None, colourless: bool = False) -> None:
        super().__init__(driver_class, ansi_color=colourless or None)
        split_escapes()
        self._disable_tooltips = self._disable_notifications = True
        self.settings, self.no_color = settings, colourless
        self.canvases = {name: Canvas(name) for name in ("top", "main", "side", "bottom")}
        self.backlog = Backlog(lambda: self.call_later(self._catch_up))
        self._stale = True
        self._side_width = 0
        self._next_slice: asyncio.TimerHandle | None = None
        self._scene_inks: tuple[str, Inks] | None = None
        self.theme = settings.theme

    def first_scene(self) -> Scene:
        raise NotImplementedError

    def keep_theme(self) -> None:
        """Remember the theme for next time, where this seat may."""

    def show_campaigns(self) -> None:
        """Leave the table for the list of campaigns, where this seat may."""

    def compose(self) -> ComposeResult:
        yield from self.canvases.values()

    def on_mount(self) -> None:
        self.scene = self.first_scene()
        self.paint()

    def on_unmount(self) -> None:
        self.backlog.stop()
        if hasattr(self, "scene"):
            self.scene.close()

    def on_resize(self) -> None:
        self.invalidate()

    def on_idle(self) -> None:
        if self._stale and hasattr(self, "scene"):
            self.paint()

    def invalidate(self) -> None:
        """Paint once all waiting input has been taken."""
        self._stale = True
        self.check_idle()

    def paint_again(self, pause: float) -> None:
        """For work that is done a slice at each paint. The pause lets this one reach the terminal."""
        if self._next_slice:
            self._next_slice.cancel()
        self._next_slice = asyncio.get_running_loop().call_later(pause, self.invalidate)

    def paint(self) -> None:
        self._stale = False
        width, height = self.size
        if self._scene_inks is None or self._scene_inks[0] != self.theme:
            self._scene_inks = self.theme, Inks(self.current_theme, self.no_color, self.console.color_system == "256")
        frame = self.scene.frame(max(width, LEAST_WIDTH), max(height, LEAST_HEIGHT))
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            plea: list[Line] = [*paragraph(f"Enlarge to {LEAST_WIDTH}x{LEAST_HEIGHT}.", width, "warn"), []]
            frame = frame._replace(top=plea[:2])
        if frame.side_width != self._side_width:
            self._side_width = self.canvases["side"].styles.width = frame.side_width
        widths = {"side": frame.side_width, "main": width - frame.side_width}
        for name, canvas in self.canvases.items():
            canvas.show(getattr(frame, name), self._scene_inks[1], widths.get(name, width))

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif not (self._exit or isinstance(event, events.MouseMove | events.MouseUp)):
            if self.backlog.is_working:
                self._take_meanwhile(event)
            else:
                await self._take_in_turn(event)
            self._stale = True

    async def _take_in_turn(self, event: events.Event) -> None:
        self._take(event)
        if self.scene.has_work:
            await self.backlog.wait_a_little(self.scene.settle())
        if self.message_queue_size or self.backlog.held:
            await asyncio.sleep(0)  # One seat's burst must not hold up the others.

    def _take_meanwhile(self, event: events.Event) -> None:
        is_fresh = self.backlog.came_after_the_bar(event)
        stroke = strokes_of(event, is_typing=True)[0] if is_fresh and isinstance(event, events.Key) else ""
        if stroke in ("escape", "ctrl+c", "ctrl+q"):
            self.backlog.stop()
            if stroke == "ctrl+q":
                self.exit()
        elif isinstance(event, events.MouseEvent):
            pass  # What was pointed at may have moved by the end.
        elif self.backlog.held or not (stroke and self.scene.browse(stroke)):
            self.backlog.hold(event)

    async def _catch_up(self) -> None:
        self.backlog.finish()
        while self.backlog.held and not (self.backlog.is_working or self._exit):
            await self._take_in_turn(self.backlog.held.popleft())
        self.invalidate()

    def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for stroke in strokes_of(event, self.scene.is_typing):
                if stroke == "ctrl+q":
                    self.exit()
                else:
                    self.scene.press(stroke)
        elif isinstance(event, events.Paste):
            self.scene.paste(event.text)
        elif isinstance(event, events.MouseEvent):
            self._point(event)

    def _point(self, event: events.MouseEvent) -> None:
        try:
            canvas, region = self.get_widget_at(event.screen_x, event.screen_y)
        except NoWidget:
            return
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.scene.wheel("up" if isinstance(event, events.MouseScrollUp) else "down", canvas.id == "side")
        elif isinstance(event, events.MouseDown) and event.button == 1 and isinstance(canvas, Canvas):
            if self._stale:
                self.paint()
            if action := canvas.action_at(event.screen_x - region.x, event.screen_y - region.y):
                action()

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = NarrowUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        logger.error("A screen failed", exc_info=error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's would show a traceback with every local, and so every secret."""
        self.panic()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()
