"""Solve our Kuhn poker with OpenSpiel's own CFR.

In the checkout, first run: pip install ".[openspiel]"
"""

from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

from zasady.adapters import openspiel

game = openspiel.load("kuhn_poker")
solver = cfr.CFRPlusSolver(game)
for _ in range(100):
    solver.evaluate_and_update_policy()

policy = solver.average_policy()
value = expected_game_score.policy_value(game.new_initial_state(), [policy, policy])[0]
print(f"Value for the first player: {value:.5f} (known: -1/18 = {-1 / 18:.5f})")
print(f"Exploitability: {exploitability.exploitability(game, policy):.5f}")
