"""`touchline play`: a terminal client for both games. It uses nothing but the public HTTP API."""
