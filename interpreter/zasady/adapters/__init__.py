"""Any rule file as a game of a learning library: `zasady.adapters.openspiel` and `zasady.adapters.pettingzoo`."""
