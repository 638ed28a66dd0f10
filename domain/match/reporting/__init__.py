"""A match as it is shown."""
