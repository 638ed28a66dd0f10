"""What every feature stands on: streams, transactions, subscriptions and waiting. It knows no football."""
