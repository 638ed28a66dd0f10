"""The AI managers of five-a-side."""
