"""Playing: the state, and all that compiled rules call. It knows the model, and none of the stages."""
