"""Matches between AIs with no server, one at a time or in their thousands."""
