"""The event-sourced application: the store, the write path, and the projections."""
