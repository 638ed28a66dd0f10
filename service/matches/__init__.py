"""Playing, reading, finding and timing matches."""
