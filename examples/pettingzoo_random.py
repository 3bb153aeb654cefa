"""Random agents play Leśne rozdanie in PettingZoo.

In the checkout, first run: pip install ".[pettingzoo]"
"""

from zasady.adapters import pettingzoo

env = pettingzoo.env("lesne", players=3)
env.reset(seed=7)
for seat, agent in enumerate(env.agents):
    env.action_space(agent).seed(seat)

for agent in env.agent_iter():
    observation, reward, terminated, truncated, info = env.last()
    if terminated or truncated:
        print(f"{agent}: {reward:g}")
        env.step(None)
    else:
        env.step(env.action_space(agent).sample(observation["action_mask"]))
env.close()
