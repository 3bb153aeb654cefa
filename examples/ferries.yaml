format: 1
game: ferries
name: Ferries
about: >
  Collect crews, and spend them to open ferry lines between the islands. Each secret charter scores if your own lines
  join its two ports, and counts against you if they do not. The longest voyage earns 5 more.
players: {min: 2, max: 3}

catalogues:
  crews: {one: crew, home: deck}
  ports: port
  crossings: {one: crossing, fields: {length: number, colour: crew}}
  charters: {one: charter, home: office, fields: {start: port, goal: port, worth: number}}

crews:
  rowers: {copies: 12, display: {color: "#d98a2b", symbol: 🚣}}
  sailors: {copies: 12, display: {color: "#1f9e9a", symbol: ⛵}}
  stokers: {copies: 12, display: {color: "#7a5aa8", symbol: 🔥}}
  pilots: {copies: 5, text: They serve on any crossing., display: {color: "#66757f", symbol: 🧭}}

ports: [gull, amber, skerry, tern, holm, kelp, sandby, wrack]

crossings:
  gull_amber: {between: [gull, amber], length: 3, colour: rowers}
  gull_tern: {between: [gull, tern], length: 2, colour: sailors}
  gull_holm: {between: [gull, holm], length: 3, colour: stokers}
  amber_skerry: {between: [amber, skerry], length: 3, colour: sailors}
  amber_holm: {between: [amber, holm], length: 1, colour: stokers}
  skerry_kelp: {between: [skerry, kelp], length: 2, colour: rowers}
  tern_holm: {between: [tern, holm], length: 3, colour: rowers}
  tern_sandby: {between: [tern, sandby], length: 2, colour: stokers}
  north_sound: {between: [holm, kelp], length: 3, colour: sailors}
  south_sound: {between: [holm, kelp], length: 3, colour: stokers}
  holm_sandby: {between: [holm, sandby], length: 2, colour: sailors}
  kelp_wrack: {between: [kelp, wrack], length: 1, colour: sailors}
  sandby_wrack: {between: [sandby, wrack], length: 3, colour: rowers}

charters:
  wool: {copies: 1, start: gull, goal: kelp, worth: 7}
  salt: {copies: 1, start: amber, goal: sandby, worth: 4}
  fish: {copies: 1, start: tern, goal: skerry, worth: 8}
  mail: {copies: 1, start: amber, goal: wrack, worth: 6}
  peat: {copies: 1, start: holm, goal: skerry, worth: 5}
  coal: {copies: 1, start: tern, goal: wrack, worth: 7}
  rope: {copies: 1, start: gull, goal: sandby, worth: 5}

board:
  routes: crossings
  spaces:
    gull: {at: [0, 0]}
    amber: {at: [5, 0]}
    skerry: {at: [10, 0]}
    tern: {at: [-1, 4]}
    holm: {at: [4, 3]}
    kelp: {at: [10, 3]}
    sandby: {at: [2, 6]}
    wrack: {at: [9, 6]}

zones:
  deck: {order: stack, seen_by: nobody}
  discards: {}
  office: {order: stack, seen_by: nobody}
  hand: {per: player, seen_by: owner, holds: crews}
  plans: {per: player, seen_by: owner, holds: charters}

counters:
  operator: {per: space, type: player}

values:
  lines: crossings where operator is you
  able (crossing): hand where it is crossing.colour or it is pilots
  voyage: longest_path(lines, length)

verbs:
  hire: |
    if deck is empty: move discards to deck; shuffle deck
    deal 1 from deck to hand

setup: |
  shuffle deck
  shuffle office
  for each player: deal 3 from deck to hand; deal 1 from office to plans

phases:
  turn:
    each: player
    repeat: 12
    actions:
      hire:
        name: hire two crews
        do: hire; hire
      open:
        for: line from crossings where operator is none and count(able(it)) >= length
        do: |
          choose line.length cards from able(line) to spend
          move cards to discards
          line.operator = you
      charter:
        name: take a charter
        if: any(office)
        do: deal 1 from office to plans

score:
  lines:
    each: lines
    points: table(length, [1, 2, 4])
  charters:
    each: plans
    points: worth if connected(start, goal, lines) else -worth
  longest_voyage: 5 if voyage > 0 and voyage is max(players.voyage)
