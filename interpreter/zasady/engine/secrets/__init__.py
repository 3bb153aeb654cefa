"""What each seat knows, and states that it cannot tell from the real one."""
