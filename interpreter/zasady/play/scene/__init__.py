"""What the terminal and the browser share: a game among people and bots, and what to draw of it."""
