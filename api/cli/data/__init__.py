"""The commands for packs, and for comparing them with real football."""
