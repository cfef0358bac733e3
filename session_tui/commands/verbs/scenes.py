"""Verbs for where the story is, and for how it got there."""
