"""The page: a client of the public API, served as it is written."""
