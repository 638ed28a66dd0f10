"""Kicking matches off at their time, and reminding managers who have not handed in."""
