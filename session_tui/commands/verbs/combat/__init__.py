"""Fights, attacks and spells."""
