"""The commands that serve a store, and look after it."""
