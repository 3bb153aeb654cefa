"""People at the table: the scene that is drawn, the terminal and the web page."""
