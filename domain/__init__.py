"""The rules of the games. Nothing here stores, waits, or reads a clock."""
