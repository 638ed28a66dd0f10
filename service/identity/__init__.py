"""Who is calling: tokens, invitations and tickets, and how each is checked."""
