"""The contract: an OpenAPI 3.1 document made from the controllers, and the routes that serve it."""
