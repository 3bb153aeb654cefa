"""What a checked game consists of. The checker builds it; the compiler and the runtime read it."""
