"""The ninety-minute game of dice and charts. docs/eleven-a-side.md is its rule book."""
