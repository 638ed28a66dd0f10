"""How a match opens, goes on and is written down."""
