format: 1
game: smugglers

tests:
  a sailor is asked too, but only a smuggler may drill:
    given:
      players: [papers: [sailor], papers: [smuggler], papers: [sailor], papers: [smuggler], papers: [sailor]]
    when:
      - send p1
      - send p2
      - then: {decides: p1, moves: [sail]}
      - sail
      - then: {decides: p2, moves: [sail, drill]}
      - drill
    then: {shared: {lost: 1, safe: 0}}

  three lost voyages win for both smugglers:
    given:
      shared: {lost: 2}
      players: [papers: [sailor], papers: [smuggler], papers: [sailor], papers: [smuggler], papers: [sailor]]
    when: [send p1, send p2, sail, drill]
    then: {winners: [p2, p4]}

  three safe voyages win for the whole crew:
    given:
      shared: {safe: 2}
      players: [papers: [sailor], papers: [smuggler], papers: [sailor], papers: [smuggler], papers: [sailor]]
    when: [send p1, send p2, sail, sail]
    then: {winners: [p1, p3, p5]}
