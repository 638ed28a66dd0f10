"""Competitions: their use cases, their lists, and the process managers that run them."""
