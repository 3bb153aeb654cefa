"""Says in words what effects and formulas do, so that a card needs no text of its own."""
