"""The searches. `dispatch` holds the order in which they are tried."""
