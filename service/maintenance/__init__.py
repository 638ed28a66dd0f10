"""What a host does to a whole store, with or without a server."""
