"""The event log: how it is stored, written and followed."""
