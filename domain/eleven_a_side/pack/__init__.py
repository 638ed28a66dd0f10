"""The game's data: cards, charts and numbers, and what can be wrong with them."""
