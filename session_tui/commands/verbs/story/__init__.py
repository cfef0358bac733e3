"""The notebook and the log."""
