"""`touchline mcp`: a language model as the manager."""
