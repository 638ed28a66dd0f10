"""The AI manager who plays to the score and the clock."""
