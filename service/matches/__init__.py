"""Creating, joining, playing and reading one match."""
