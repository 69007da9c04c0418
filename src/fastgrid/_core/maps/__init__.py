"""A map prepared for one piece, and the queries on it."""
