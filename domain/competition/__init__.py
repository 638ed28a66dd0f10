"""The Competition aggregate: leagues, cups, and groups followed by a cup, of either game."""
