"""Checks, contests and dice, and the rolls that wait for a player."""
