"""Checks, contests, dice and their odds."""
