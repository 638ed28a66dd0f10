"""The commands in which AIs and bots play."""
