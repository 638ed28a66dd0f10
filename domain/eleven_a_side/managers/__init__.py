"""The AI managers of eleven-a-side."""
