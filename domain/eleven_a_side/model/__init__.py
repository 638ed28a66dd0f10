"""The commands, the events, and the state that the events fold into."""
