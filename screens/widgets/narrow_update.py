"""Sending the terminal only the part of a row that changed."""

from rich.console import Console
from rich.control import Control
from textual._compositor import ChopsUpdate


class NarrowUpdate(ChopsUpdate):
    """Textual's own always starts from the widget's left edge, and so sends each row's frame again."""

    def render_segments(self, console: Console) -> str:
        parts = []
        for y, start, end in self.spans:
            for left, strip in self.chops[y].items():
                if strip is not None and left < end and start < left + strip.cell_length:
                    x = max(left, start)
                    parts += [Control.move_to(x, y).segment.text, strip.crop(x - left, end - left).render(console)]
        return "".join(parts)
