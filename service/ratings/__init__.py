"""Elo ratings, the standings, and each account's profile."""
