"""Verbs for the notebook: its pages, handouts, random tables and the one search."""
