"""What a viewer is told: the view, the commentary and the statistics."""
