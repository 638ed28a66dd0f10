"""Ratings: no gain without playing, and no way out of a loss."""
