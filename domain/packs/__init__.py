"""Checks a pack that a user supplies, for any game."""
