"""Who may do what: tokens, accounts and safe retries. None of it is match history."""
