"""Saved attacks and spells, and the pools that limit them."""
