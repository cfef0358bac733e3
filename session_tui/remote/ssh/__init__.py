"""Seats reached with an SSH client."""
