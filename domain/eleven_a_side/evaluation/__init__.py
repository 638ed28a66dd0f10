"""What a position is worth, worked out from the pack's own charts."""
