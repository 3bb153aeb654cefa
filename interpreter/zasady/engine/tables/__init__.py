"""What is fixed for one game and number of players: where things are kept, how they look, the board."""
