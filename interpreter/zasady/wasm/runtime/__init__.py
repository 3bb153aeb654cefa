"""What compiled code calls. It is written in the subset, and only ever runs compiled."""
