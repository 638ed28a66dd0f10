"""Exporting a competition, and checking one with no server."""
