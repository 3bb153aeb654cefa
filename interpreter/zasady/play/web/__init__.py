"""Play in the browser. Needs the `web` extra."""
