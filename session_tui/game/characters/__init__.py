"""Changing a character: their fields, health, effects, and the actions left in their turn."""
