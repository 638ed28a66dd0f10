"""The shapes that only HTTP has: request bodies, parameters and problems."""
