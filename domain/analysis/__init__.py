"""Finished matches as tidy rows, for an analyst."""
