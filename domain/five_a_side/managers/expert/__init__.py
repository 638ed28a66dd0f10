"""The `expert` manager, who works from the odds. Every search in here has a fixed size."""
