"""Saved attacks and spells, how they and their damage are written, and the pools that limit them."""
