"""Fights: the order, turns, actions and attacks."""
