"""A manager's account: one token plays all of his seats."""
