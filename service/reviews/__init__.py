"""The chances in a match, and its review and report."""
