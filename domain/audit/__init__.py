"""A finished match outside its server: exported, verified, and played on from. See docs/audit.md."""
