"""Leagues, cups and groups."""
