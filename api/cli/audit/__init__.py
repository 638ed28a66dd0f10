"""The commands that export, verify, tell and import matches."""
