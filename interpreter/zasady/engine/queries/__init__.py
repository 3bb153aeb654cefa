"""What the rooms above the engine may ask of a state, answered in typed objects."""
