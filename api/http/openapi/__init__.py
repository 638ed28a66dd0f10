"""The contract: an OpenAPI 3.1 document made from the operations, and the routes that serve it."""
