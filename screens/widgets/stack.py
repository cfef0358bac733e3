"""Sharing a height among panels, some of which can be done without."""

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from ..shell import Redrawn
from .panel import FAR


def wanted_height(widget: Widget, size: Size) -> int:
    """With its border. One whose CSS height is a fraction takes all that it can get, and an empty one nothing."""
    if widget.styles.height and widget.styles.height.is_fraction:
        return FAR
    gutter = widget.styles.gutter
    lines = widget.get_content_height(size, widget.app.size, max(1, size.width - gutter.width))
    return lines + gutter.height if lines else 0


class StackLayout(Layout):
    """Children from top to bottom. One that cannot have its min-height is left out, unless it is the first.

    They claim in four rounds: each up to its max-height; those of class `extra`; each up to all that it wants; and
    those of class `spare`. What is left goes to the last one that is not of class `snug`, which is all or nothing.
    """

    name = "stack"

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        heights = dict.fromkeys(children, 0)
        wants = {child: wanted_height(child, size) for child in children}

        def claim(child: Widget, is_capped: bool) -> None:
            limits = (child.styles.min_height, child.styles.max_height)
            least, most = (int(each.resolve(size, parent.app.size)) if each else None for each in limits)
            room = size.height - sum(heights.values()) + heights[child]
            least = wants[child] if child.has_class("snug") else min(least or 1, wants[child])
            if room >= least or child is children[0]:
                heights[child] = min(room, wants[child], max(least, most) if most and is_capped else FAR)

        needed = [child for child in children if not (child.has_class("extra") or child.has_class("spare"))]
        for child in (*needed, *(child for child in children if child.has_class("extra"))):
            claim(child, is_capped=True)
        for child in (*needed, *(child for child in children if child.has_class("spare"))):
            claim(child, is_capped=False)
        placed = [child for child in children if heights[child]]
        if growing := [child for child in placed if not child.has_class("snug")]:
            heights[growing[-1]] += size.height - sum(heights.values())
        tops = (sum(heights[child] for child in placed[:index]) for index in range(len(placed)))
        return [
            WidgetPlacement(Region(0, top, size.width, heights[child]), NULL_OFFSET, NULL_SPACING, child)
            for top, child in zip(tops, placed, strict=True)
        ]


class Stack(Redrawn):
    """A container with that layout. It paints nothing itself, so a subclass with a border must unset BLANK."""

    BLANK = True

    @property
    def layout(self) -> Layout:
        return StackLayout()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(wanted_height(child, Size(width, container.height)) for child in self.displayed_children)
