"""How a competition is drawn and run."""
