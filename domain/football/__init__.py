"""What both games share: halves, tactics, line-ups, goals and discipline."""
