"""Finding an opponent: pairings, rematches, new invitations, and calling a match off."""
