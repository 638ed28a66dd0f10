"""The host's keys, and signing with them."""
