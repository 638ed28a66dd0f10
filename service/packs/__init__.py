"""Decks, and sets of charts and teams, by the hash of their content."""
