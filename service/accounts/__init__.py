"""Accounts: their names and handles, and searching for them."""
