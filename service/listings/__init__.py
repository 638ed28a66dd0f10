"""Lists of matches, and each account's turns and challenges."""
