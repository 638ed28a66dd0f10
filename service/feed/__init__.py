"""The global feed of all public matches' events."""
