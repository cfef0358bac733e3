"""Dice notation, rolling from a supplied source of faces, and exact odds."""
