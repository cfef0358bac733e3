"""Stat blocks as books print them, read into bestiary entries."""
