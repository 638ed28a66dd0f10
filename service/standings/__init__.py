"""Results and ratings in each game."""
