"""Bringing about what a roll or a player calls for, or keeping it for the GM's consent."""
