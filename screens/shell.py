"""What every seat's app has: its settings, its theme's styles, and screens that can be drawn again."""

from typing import Any, TypeVar

from textual import events, getters
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from session_tui.textual_internals.confinement import crash_quietly
from session_tui.textual_internals.frames import forget_closed_widgets

from .keyboard.order import OrderedApp
from .settings import Settings
from .styles import Palette

T = TypeVar("T")


class Shell(OrderedApp, inherit_bindings=False):
    """The app without its screens. It has none of Textual's system commands, which act on the host."""

    CSS_PATH = "app.tcss"
    TITLE = "session-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+q", "quit", show=False, priority=True)]

    is_remote = False
    palette: Palette

    def __init__(self, settings: Settings, **options: Any) -> None:
        super().__init__(**options)
        crash_quietly(self)
        self.settings, self.animation_level = settings, "none"
        self.set_reactive(App.theme, settings.theme)

    def get_css_variables(self) -> dict[str, str]:
        if not self.is_running:
            return {}  # Textual asks before the theme is known, and `on_load` asks again.
        variables = super().get_css_variables()
        self.palette = Palette(self.current_theme, variables, self.no_color, self.console.color_system == "256")
        self.theme_variables = variables | self.palette.variables()
        return self.theme_variables

    def on_load(self) -> None:
        """Only now are the theme and a guest's choice about colour known."""
        self.stylesheet.set_variables(self.get_css_variables())

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """Textual also styles each Input as it is made, which is a quarter of the time that a form takes to open."""
        if node.is_attached:
            super().update_styles(node, animate)

    def on_resize(self) -> None:
        """It also comes after a suspended program is resumed, when the terminal shows something else."""
        self.refresh()

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """A link in someone's text opens nothing."""

    def offer_to_clipboard(self, text: str) -> str:
        """It goes to this seat's own terminal, which never says whether it took it. So nor does what this gives."""
        self.copy_to_clipboard(text)
        return "Asked your terminal to copy it. If nothing pastes, select it with Shift held."

    def redraw(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen) and screen.is_mounted:
                screen.redraw()

    def only_looks_about(self, key: events.Key) -> bool:
        return isinstance(self.screen, BaseScreen) and self.screen.only_looks_about(key)

    async def intercepts(self, key: events.Key) -> bool:
        return isinstance(self.screen, BaseScreen) and await self.screen.intercepts(key)

    def keep_theme(self) -> str:
        """Remember the theme for next time, where this seat may. It gives what went wrong."""
        return ""

    def show_campaigns(self) -> None:
        """Leave the table for the list of campaigns, where this seat may."""


class Redrawn(Widget):
    """A widget that shows something which it does not own, and is told when that may have changed."""

    app = getters.app(Shell)

    def redraw(self) -> None:
        redraw_within(self)


def redraw_within(parent: Widget) -> None:
    for child in parent.displayed_children:
        if isinstance(child, Redrawn):
            child.redraw()
        else:
            redraw_within(child)


class BaseScreen(Screen[T], Redrawn, inherit_bindings=False):
    """A screen that can be drawn again. It binds no key by itself, and focuses what it chooses to."""

    AUTO_FOCUS = ""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are up to date, and applying them again is a tenth of the launch.

    def on_unmount(self) -> None:
        forget_closed_widgets()

    def only_looks_about(self, key: events.Key) -> bool:
        return False

    async def intercepts(self, key: events.Key) -> bool:
        return False
