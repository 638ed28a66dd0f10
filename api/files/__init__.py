"""Files as people keep them: tables, pack folders and results."""
