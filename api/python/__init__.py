"""What `import touchline` gives. Only the names in `touchline/` are a promise."""
