"""The view of the whole table, which every seat gets after each command, and its parts."""

from session_tui.views.overview.viewer import Viewer, encounter_text

__all__ = ["Viewer", "encounter_text"]
