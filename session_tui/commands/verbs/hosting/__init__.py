"""Letting players in. This is no part of the game, so undo never reaches it."""
