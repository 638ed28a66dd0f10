"""What a host can do to accounts and matches. Each act is an event, with its reason."""
