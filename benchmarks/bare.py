"""The yardstick: a Textual app with one Input."""

from textual.app import App, ComposeResult
from textual.widgets import Input


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        field = Input(placeholder="ready")
        field.cursor_blink = False  # A blink would be timed as the end of a key's paint.
        yield field


if __name__ == "__main__":
    Bare().run()
