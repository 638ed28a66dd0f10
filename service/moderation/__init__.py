"""What the host has hidden or renamed, and the masks that every other feature shows because of it."""
