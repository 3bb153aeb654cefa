"""Sheets of cards. Each becomes the nodes that YAML would have given, so that later stages know no difference."""
