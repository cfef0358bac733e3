"""Blows, saves and things used up, and the moments that they set going."""
