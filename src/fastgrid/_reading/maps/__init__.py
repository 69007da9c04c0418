"""Map and scenario files, a module for each format."""
