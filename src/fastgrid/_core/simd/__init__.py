"""Vector code, each part with a portable form."""
