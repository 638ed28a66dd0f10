"""A numbered step for each store format. Only these steps know what an older store looks like."""
