"""The bot that teaches itself a game. `training.train` gives its weights, and `library` keeps them."""
