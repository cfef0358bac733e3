"""Throwing the dice of one check, and recording the throw as a deed."""
