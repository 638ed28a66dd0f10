"""Exporting, importing, forking and verifying."""
