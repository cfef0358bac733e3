"""A container that places its children itself, for sharing out a height in ways that CSS cannot say."""

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from ..shell import Redrawn


def wanted_height(widget: Widget, size: Size) -> int:
    """The rows that a widget needs, with its border. An empty one needs none."""
    gutter = widget.styles.gutter
    lines = widget.get_content_height(size, widget.app.size, max(1, size.width - gutter.width))
    return lines + gutter.height if lines else 0


def stacked(heights: dict[Widget, int], width: int) -> dict[Widget, Region]:
    """The regions of these widgets, from the top down. One with no height is left out."""
    regions, top = {}, 0
    for child, height in heights.items():
        if height:
            regions[child], top = Region(0, top, width, height), top + height
    return regions


class Arranged(Redrawn):
    """A container whose subclass gives `regions`. It paints nothing itself."""

    BLANK = True

    def regions(self, size: Size) -> dict[Widget, Region]:
        """Where each child goes. One that is left out is not shown."""
        raise NotImplementedError

    @property
    def layout(self) -> Layout:
        return _ByRegions()


class _ByRegions(Layout):
    """The layout that asks an Arranged where its children go."""

    name = "regions"

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        assert isinstance(parent, Arranged)
        regions = parent.regions(size).items()
        return [WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, child) for child, region in regions]
