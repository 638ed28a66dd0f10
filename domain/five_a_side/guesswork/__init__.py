"""Imagining the rival's secrets, in agreement with all that a seat has seen."""
