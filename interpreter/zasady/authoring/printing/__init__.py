"""Cards on paper, and as deck sheets for Tabletop Simulator. Needs the `print` extra."""
