"""Managers' accounts."""
