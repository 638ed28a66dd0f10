"""Timing decisions out, and abandoning matches that nobody joins or touches."""
