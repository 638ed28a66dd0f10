"""The event-sourced service: a store, a kernel on it, and the features on the kernel."""
