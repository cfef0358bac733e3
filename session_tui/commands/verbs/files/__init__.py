"""Importing and exporting. The readers and writers are loaded only when a line is sent."""
