"""Webhooks, to the Standard Webhooks specification: the service calls an account when something happens."""
