"""Creatures kept for later, and encounters prepared from them."""
