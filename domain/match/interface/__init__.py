"""What a game must give a match: its rules, its AIs, and its ways of telling and counting."""
