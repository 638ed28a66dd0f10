"""What happens on the pitch, from the ball chart to the shot."""
