"""Play a game from Python, looking one move ahead with nothing but the public API."""

import zasady


def best_move(state: zasady.State) -> zasady.Move:
    seat = state.player
    guess = state.sample(seat, seed=1)  # What the seat cannot know is drawn afresh, so this is no peeking.

    def worth(move: zasady.Move) -> int:
        trial = guess.clone()
        trial.apply(move)
        return trial.evaluate(seat)

    return max(state.legal(), key=worth)


game = zasady.load("lesne", options={"hand_limit": 8})
state = game.new(players=2, seed=7)
print("The first player holds", len(state.view(0)["players"][0]["hand"]), "cards.")

while not state.over:
    state.apply(best_move(state))

for line in state.log(seat=0, lang="en")[-5:]:
    print(line)
print("Scores:", state.scores(), "Winners:", state.winners)
print("After saving and restoring:", game.restore(state.save()).scores())
