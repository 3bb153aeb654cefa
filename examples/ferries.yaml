format: 1
game: ferries
name: {en: Ferries, pl: Promy}
about: >
  Collect crews, and spend them to open ferry lines between the islands. Each secret charter scores if your own lines
  join its two ports, and counts against you if they do not. The longest voyage earns 5 more.
players: {min: 2, max: 3}

catalogues:
  crews: {one: crew, home: deck}
  ports: port
  crossings:
    one: crossing
    fields:
      length: {type: number, name: {en: length, pl: długość}}
      colour: {type: crew, name: {en: colour, pl: kolor}}
  charters:
    one: charter
    home: office
    fields:
      start: {type: port, name: {en: start, pl: skąd}}
      goal: {type: port, name: {en: goal, pl: dokąd}}
      worth: {type: number, name: {en: worth, pl: wartość}}

crews:
  rowers: {name: {en: rowers, pl: wioślarze}, copies: 12, display: {color: "#d98a2b", symbol: 🚣}}
  sailors: {name: {en: sailors, pl: żeglarze}, copies: 12, display: {color: "#1f9e9a", symbol: ⛵}}
  stokers: {name: {en: stokers, pl: palacze}, copies: 12, display: {color: "#7a5aa8", symbol: 🔥}}
  pilots:
    name: {en: pilots, pl: piloci}
    text: {en: They serve on any crossing., pl: Pływają na każdej przeprawie.}
    copies: 5
    display: {color: "#66757f", symbol: 🧭}

ports:
  gull: {name: {en: gull, pl: Mewa}}
  amber: {name: {en: amber, pl: Bursztyn}}
  skerry: {name: {en: skerry, pl: Szkier}}
  tern: {name: {en: tern, pl: Rybitwa}}
  holm: {name: {en: holm, pl: Ostrów}}
  kelp: {name: {en: kelp, pl: Morszczyn}}
  sandby: {name: {en: sandby, pl: Piaski}}
  wrack: {name: {en: wrack, pl: Wrak}}

crossings:
  gull_amber: {name: {en: gull amber, pl: Mewa–Bursztyn}, between: [gull, amber], length: 3, colour: rowers}
  gull_tern: {name: {en: gull tern, pl: Mewa–Rybitwa}, between: [gull, tern], length: 2, colour: sailors}
  gull_holm: {name: {en: gull holm, pl: Mewa–Ostrów}, between: [gull, holm], length: 3, colour: stokers}
  amber_skerry: {name: {en: amber skerry, pl: Bursztyn–Szkier}, between: [amber, skerry], length: 3, colour: sailors}
  amber_holm: {name: {en: amber holm, pl: Bursztyn–Ostrów}, between: [amber, holm], length: 1, colour: stokers}
  skerry_kelp: {name: {en: skerry kelp, pl: Szkier–Morszczyn}, between: [skerry, kelp], length: 2, colour: rowers}
  tern_holm: {name: {en: tern holm, pl: Rybitwa–Ostrów}, between: [tern, holm], length: 3, colour: rowers}
  tern_sandby: {name: {en: tern sandby, pl: Rybitwa–Piaski}, between: [tern, sandby], length: 2, colour: stokers}
  north_sound: {name: {en: north sound, pl: cieśnina północna}, between: [holm, kelp], length: 3, colour: sailors}
  south_sound: {name: {en: south sound, pl: cieśnina południowa}, between: [holm, kelp], length: 3, colour: stokers}
  holm_sandby: {name: {en: holm sandby, pl: Ostrów–Piaski}, between: [holm, sandby], length: 2, colour: sailors}
  kelp_wrack: {name: {en: kelp wrack, pl: Morszczyn–Wrak}, between: [kelp, wrack], length: 1, colour: sailors}
  sandby_wrack: {name: {en: sandby wrack, pl: Piaski–Wrak}, between: [sandby, wrack], length: 3, colour: rowers}

charters:
  wool: {name: {en: wool, pl: wełna}, copies: 1, start: gull, goal: kelp, worth: 7}
  salt: {name: {en: salt, pl: sól}, copies: 1, start: amber, goal: sandby, worth: 4}
  fish: {name: {en: fish, pl: ryby}, copies: 1, start: tern, goal: skerry, worth: 8}
  mail: {name: {en: mail, pl: poczta}, copies: 1, start: amber, goal: wrack, worth: 6}
  peat: {name: {en: peat, pl: torf}, copies: 1, start: holm, goal: skerry, worth: 5}
  coal: {name: {en: coal, pl: węgiel}, copies: 1, start: tern, goal: wrack, worth: 7}
  rope: {name: {en: rope, pl: liny}, copies: 1, start: gull, goal: sandby, worth: 5}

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
  deck: {name: {en: deck, pl: talia}, order: stack, seen_by: nobody}
  discards: {name: {en: discards, pl: odrzucone}, display: {heap: true}}
  office: {name: {en: office, pl: biuro}, order: stack, seen_by: nobody}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner, holds: crews}
  plans: {name: {en: plans, pl: plany}, per: player, seen_by: owner, holds: charters}

counters:
  operator: {name: {en: operator, pl: przewoźnik}, per: space, type: player}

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
    name: {en: turn, pl: tura}
    each: player
    repeat: 12
    actions:
      hire:
        do: hire; hire
      open:
        for: line from crossings where operator is none and count(able(it)) >= length
        do: |
          choose line.length cards from able(line) to spend
          move cards to discards
          line.operator = you
      charter:
        if: any(office)
        do: deal 1 from office to plans

score:
  lines:
    name: {en: lines, pl: linie}
    each: lines
    points: table(length, [1, 2, 4])
  charters:
    name: {en: charters, pl: zlecenia}
    each: plans
    points: worth if connected(start, goal, lines) else -worth
  longest_voyage:
    name: {en: longest voyage, pl: najdłuższy rejs}
    points: 5 if voyage > 0 and voyage is max(players.voyage)

words:
  hire: {en: hire two crews, pl: najmij dwie załogi}
  open: {en: open, pl: otwórz}
  charter: {en: take a charter, pl: weź zlecenie}
  spend: {en: spend, pl: wydaj}
