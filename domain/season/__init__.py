"""Real seasons: clubs rated from their results, and the fixtures played again in eleven-a-side."""
