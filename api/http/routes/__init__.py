"""The operations, by resource. A handler only translates; its docstring is its description in OpenAPI."""
