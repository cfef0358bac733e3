"""Fights: beginning and ending them, initiative, and turns."""
