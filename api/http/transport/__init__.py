"""Moving bytes: connections, request bodies, compression, event streams and logs."""
