"""Who is on the pitch: team sheets, orders and substitutions."""
