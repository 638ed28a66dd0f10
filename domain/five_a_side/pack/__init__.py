"""The deck: its cards, its scripted managers, and what can be wrong with one."""
