"""Work on many cores: chunks on threads, and child processes that never outlive their parent."""
