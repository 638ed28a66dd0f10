"""What a competition is made of: its terms, fixtures, commands, events and state."""
