"""What a position is worth, worked out from the deck's own odds."""
