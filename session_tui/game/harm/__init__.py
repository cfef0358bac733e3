"""Damage, from its dice to what follows: saves, resistance, dying."""
