"""Whole matches: exporting, importing, forking and verifying."""
