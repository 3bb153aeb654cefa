# Pingwiny: Cel! Pal!, © Alexander. An unofficial description of the game.
# It goes: options, prices and map, pieces, a turn, battles and conquest, and last the terms they use.
# "you" is the player who acts. docs/pingwiny.md lists what is assumed and why.
format: 1
game: pingwiny
name: {en: "Penguins: Aim! Fire!", pl: "Pingwiny: Cel! Pal!"}
players: {min: 2, max: 4}

# The first choice is the default.
options:
  end_mode:
    about: Whether the first conquest ends the game, or play goes on until one player is left.
    choices: [first_conquest, last_standing]
  board: {about: The board for two players., choices: [three_islands, four_islands]}
  seating: {about: Where two players live on four islands., choices: [adjacent, opposite]}
  round_limit: {about: After this many rounds the living players draw., default: 200, min: 1}
  survivors:
    about: Whether a battle's winner may come out stronger than they went in.
    choices: [capped, uncapped]
  total_floor: {about: Whether a negative battle total counts as zero., choices: [none, zero]}
  base_tie: {about: What a tie does to an attacked base., choices: [holds, falls]}
  clone_purchases: {about: How many clones may be bought., choices: [unlimited, one_per_turn]}

# ================================================================ ASSUMED: PRICES AND MAP
# The rulebook shows no map and gives only the two prices marked "rulebook". The other prices and
# the whole map, down to END OF ASSUMED, are our invention. If you own the box, correct them here:
# no other part of this file knows a price or a road.

# A building works for its controller: whoever has pawns on it, or else its owner.
buildings:
  bank:
    name: {en: Bank, pl: Bank}
    display: {color: "#c9971c", symbol: 🏦}
    cost: {aluminium: 2, cement: 2, gold: 2}  # rulebook
    when:
      rolled gold: gain 1 gold
  aluminium_works:
    name: {en: Aluminium works, pl: Huta aluminium}
    display: {color: "#6f93b3", symbol: 🔩}
    cost: {aluminium: 1, cement: 2, gold: 1}
    when:
      rolled aluminium: gain 1 aluminium
  cement_works:
    name: {en: Cement works, pl: Cementownia}
    display: {color: "#8c8273", symbol: 🧱}
    cost: {aluminium: 2, cement: 1, gold: 1}
    when:
      rolled cement: gain 1 cement
  laboratory:
    name: {en: Laboratory, pl: Laboratorium}
    display: {color: "#3f9a6b", symbol: 🧪}
    cost: {aluminium: 4, cement: 4, gold: 3}
    when:
      rolled penguin: recruit 1 clone
  factory:
    name: {en: Factory, pl: Fabryka}
    text: {en: Lets you buy bridges., pl: Pozwala kupować mosty.}
    display: {color: "#b5623c", symbol: 🏭}
    cost: {aluminium: 5, cement: 5, gold: 2}
  airport:
    name: {en: Airport, pl: Lotnisko}
    text:
      en: For a fare, pawns fly from here to the airport field of another island.
      pl: Za opłatą pionki lecą stąd na pole lotniska innej wyspy.
    display: {color: "#3b8fc4", symbol: 🛫}
    cost: {aluminium: 4, cement: 3, gold: 2}
  north_wind_base:
    name: {en: North Wind base, pl: Baza Wiatru Północy}
    text:
      en: "{rules} Lets you buy clones."
      pl: "{rules} Pozwala kupować klony."
    display: {color: "#7a68b8", symbol: 🌀}
    cost: {aluminium: 5, cement: 5, gold: 5}
    when:
      rolled penguin: recruit 1 agent

purchases:
  new_bridge: {name: {en: Bridge, pl: Most}, cost: {aluminium: 3, cement: 3, gold: 1}}
  flight: {name: {en: Flight, pl: Przelot}, cost: {aluminium: 1, gold: 1}}
  new_clone: {name: {en: Clone, pl: Klon}, cost: {aluminium: 2, cement: 2, gold: 2}}
  remote_building:
    name: {en: Any building on no-man's-land, pl: Dowolny budynek na obszarze niczyim}
    cost: {aluminium: 6, cement: 6, gold: 6}  # rulebook

board:
  regions:
    name: {en: island, pl: wyspa}
    count: 4 if count(seats) is 4 or (count(seats) is 2 and board is four_islands) else 3

  # Every island has these fields. A field with a building's id is that building's site.
  # "at" only says where to draw it. Left and right are as seen from the base, looking inland.
  spaces:
    base: {at: [2, 0], name: {en: Base, pl: Baza}, display: {color: "#44506b", symbol: 🏰}}
    laboratory: {at: [3, 1]}
    bank: {at: [2, 1]}
    north_wind_base: {at: [1, 1]}
    aluminium_works: {at: [3, 2]}
    factory: {at: [2, 2]}
    cement_works: {at: [1, 2]}
    airport: {at: [2, 3]}
    trench_left_outer:
      at: [4, 2]
      name: {en: Left outer trench, pl: Lewy okop zewnętrzny}
      display: {color: "#9db4c0", symbol: ≡}
    trench_left_inner:
      at: [3, 3]
      name: {en: Left inner trench, pl: Lewy okop wewnętrzny}
      display: {color: "#9db4c0", symbol: ≡}
    trench_right_outer:
      at: [0, 2]
      name: {en: Right outer trench, pl: Prawy okop zewnętrzny}
      display: {color: "#9db4c0", symbol: ≡}
    trench_right_inner:
      at: [1, 3]
      name: {en: Right inner trench, pl: Prawy okop wewnętrzny}
      display: {color: "#9db4c0", symbol: ≡}

  # Links go both ways, so each is listed once. "@next" is on the next island clockwise.
  links:
    road:
      name: {en: road, pl: droga}
      display: {color: "#7d8b99"}
      between:
        base: [laboratory, bank, north_wind_base]
        bank: [laboratory, north_wind_base, factory]
        aluminium_works: [laboratory, factory, trench_left_outer, trench_left_inner]
        cement_works: [north_wind_base, factory, trench_right_outer, trench_right_inner]
        airport: [factory, trench_left_inner, trench_right_inner]
        trench_left_outer: [trench_left_inner]
        trench_right_outer: [trench_right_inner]
    bridge_site:
      name: {en: bridge site, pl: miejsce na most}
      display: {color: "#c5dbe8", symbol: ·}
      between:
        trench_left_outer: [trench_right_outer@next]
        trench_left_inner: [trench_right_inner@next]
    bridge:
      name: {en: bridge, pl: most}
      display: {color: "#8a5a2b", symbol: ═}
      made_in_play: true

# ================================================================ END OF ASSUMED

# ---------------------------------------------------------------- The pieces

resources:
  aluminium: {name: {en: aluminium, pl: aluminium}, display: {color: "#6f93b3", symbol: 🔩}}
  cement: {name: {en: cement, pl: cement}, display: {color: "#8c8273", symbol: 🧱}}
  gold: {name: {en: gold, pl: złoto}, display: {color: "#c9971c", symbol: 💰}}

symbols:
  joker: {name: {en: joker, pl: joker}, display: {symbol: 🃏}}
  penguin: {name: {en: penguin, pl: pingwin}, display: {symbol: 🐧}}
  blank: {name: {en: blank, pl: pudło}, display: {symbol: ❌}}

dice:
  die: [aluminium, cement, gold, joker, penguin, blank]

# Every player has this many copies.
troops:
  agent: {name: {en: Agent, pl: Agent}, strength: 2, copies: 4, display: {symbol: 🎩}}
  clone: {name: {en: Clone, pl: Klon}, strength: 1, copies: 22, display: {symbol: 🐧}}

zones:
  pool: {name: {en: pool, pl: pula}, per: player}
  pawns: {name: {en: pawns, pl: pionki}, per: space}

counters:
  store: {name: {en: store, pl: magazyn}, per: [player, resource], min: 0, max: store_limit}
  builder:
    about: Who owns the building on this site; none while it is unbuilt.
    name: {en: owner, pl: właściciel}
    per: space
    type: player
  ruler:
    about: Whose home this island is; none on no-man's-land.
    name: {en: ruler, pl: władca}
    per: region
    type: player
    start: first(players where home is region)
  # What players keep in their heads during a turn.
  recruits: {about: Pawns gained and not yet placed., per: [player, troop], quiet: true}
  has_built: {about: You have built a building or a bridge., type: flag, resets: turn, quiet: true}
  has_bought: {about: You have bought a clone., type: flag, resets: turn, quiet: true}
  has_left: {about: A group has moved from this island., per: region, type: flag, resets: turn, quiet: true}
  moved: {about: This pawn has moved., per: thing, in: pawns, type: flag, resets: turn, quiet: true}

# ---------------------------------------------------------------- A turn

phases:
  round:
    name: {en: round, pl: runda}
    repeat: round_limit
    phases: [turn]

  turn:
    name: {en: turn, pl: kolejka}
    also_called: tura
    each: player
    phases: [harvest, build, move]

  harvest:
    name: {en: harvest, pl: zbiory}
    do: |
      roll harvest_dice die as dice
      for each symbol in dice:
        gain 1 symbol if symbol in resources
        recruit 1 clone if symbol is penguin
        announce rolled symbol
      repeat count(joker in dice):
        choose resource from resources where store < store_limit to gain:
          gain 1 resource
      place the recruits

  build:
    name: {en: building and buying, pl: budowanie i kupowanie}
    take: any
    actions:
      build:
        for: site from buildings in spaces
        if: not has_built and site.builder is none and may_build(site)
        cost: site.cost if site.is_home else remote_building.cost
        do: |
          site.builder = you
          has_built = true
      bridge:
        for: trench from spaces where any(bridge_site)
        if: not has_built and factory in controlled and bridges_left > 0 and may_bridge(trench)
        cost: new_bridge.cost
        do: |
          choose shore from trench.unbridged
          link trench to shore by bridge
          has_built = true
      buy_clone:
        if: >
          north_wind_base in controlled and clone in pool and any(open_fields)
          and (clone_purchases is unlimited or not has_bought)
        cost: new_clone.cost
        do: |
          recruit 1 clone
          place the recruits
          has_bought = true

  move:
    name: {en: moves and battles, pl: ruch wojsk i bitwy}
    take: any
    actions:
      from:
        for: source from spaces where holder is you
        if: not source.region.has_left and any(source.unmoved) and any(source.destinations)
        do: |
          choose target from source.destinations to go
          choose 1..target.room group from source.unmoved to send
          source.region.has_left = true
          if target not in source.walks:
            announce flew target
            pay flight.cost
          send group to target

verbs:
  gain (n) (resource):
    words: {en: "gain {n:resource}", pl: "weź {n:resource}"}
    do: store(resource) += n

  pay (amounts of resource price): |
    store(gold) -= shortfall(price)
    for each resource in resources: store(resource) -= price(resource)

  recruit (n) (troop):
    words: {en: "recruit {n:troop}", pl: "weź {n:troop}"}
    do: recruits(troop) += n

  place the recruits:
    about: The strongest go first. A pawn that is not in your pool, or has nowhere to go, is forgone.
    do: |
      for each troop in sorted(troops where recruits > 0, -strength):
        repeat min(recruits(troop), count(troop in pool)):
          choose field from open_fields to place for troop:
            move first(troop in pool) to field.pawns
        recruits(troop) = 0

  send (things group) to (space field): |
    if field.defender in opponents:
      attack field with group
    else:
      move group to field.pawns
      mark group moved

  mark (things group) moved: |
    for each pawn in group: pawn.moved = true

  lose (things group): |
    for each pawn in group: move pawn to pawn.owner.pool

  # -------------------------------------------------------------- Battles and conquest

  attack (space field) with (things attackers): |
    let rival = field.defender
    let defenders = field.pawns
    let storming = field.is_living_base
    announce attacked field rival attack_strength(attackers) rival.defence_strength(field)
    fight with attack_strength(attackers) as attack
    as rival: fight with defence_strength(field) as defence
    if attack > defence:
      announce won field attack defence
      lose defenders
      move attackers to field.pawns
      keep attack - defence strength on field
      mark field.pawns moved
      conquer rival if storming
    else if attack < defence:
      as rival: announce won field defence attack
      lose attackers
      as rival: keep defence - attack strength on field if not storming
    else:
      announce tied field attack
      lose attackers + defenders
      conquer rival if storming and base_tie is falls

  fight with (n strength):
    about: Roll for one side of a battle, and give its total.
    do: |
      roll battle_dice die as dice
      let total = strength + count(penguin in dice) - count(blank in dice)
      total = max(total, 0) if total_floor is zero else total
      announce fought strength total
      return total

  keep (n margin) strength on (space field):
    about: >
      The winner's strongest pawns stay, as far as the margin goes. Clones from the pool make up
      what is left over, which is how an agent is broken.
    do: |
      let left = min(margin, sum(field.pawns.strength)) if survivors is capped else margin
      for each pawn in sorted(field.pawns, -strength):
        if pawn.strength <= left:
          left -= pawn.strength
        else:
          lose pawn
      repeat min(left, field.room):
        move first(clone in pool) to field.pawns

  conquer (player loser): |
    announce conquered loser
    eliminate loser
    win if end_mode is first_conquest or opponents is empty
    as loser: leave the board
    for each resource in resources: store(resource) = store_limit
    recruit 4 clone
    place the recruits

  leave the board:
    about: An occupied building passes to its occupier. All else of yours goes, and your island is no-man's-land.
    do: |
      for each field in spaces:
        lose field.pawns if field.holder is you
        field.builder = field.holder if field.builder is you
        for each shore in field.bridge: unlink field from shore by bridge
      for each resource in resources: store(resource) = 0
      home.ruler = none

# ---------------------------------------------------------------- The terms that the rules use

values:
  store_limit: 6
  field_limit: 4
  base_strength: 4
  harvest_dice: 4
  battle_dice: 4
  bridges_left: 8 - count(spaces.bridge) / 2  # a bridge is counted at both its ends

  # Whose is what
  home: >
    item(regions, 3) if seat is 2 and count(seats) is 2 and board is four_islands and seating is opposite
    else item(regions, seat)
  is_home (space): space.region.ruler is you
  is_living_base (space): space is base and space.region.ruler is not none
  holder (space):
    about: Whose pawns stand on a field, if anyone's.
    is: first(space.pawns).owner if any(space.pawns)
  controller (space): space.holder or else space.builder
  controlled:
    about: The buildings that work for you.
    is: buildings in spaces where builder is not none and controller is you

  # Placing pawns
  is_own (space): space.builder is you or (space.is_home and space is not base)
  open_fields:
    about: Where a gained pawn may be placed.
    is: spaces where (is_own and pawns is empty) or (holder is you and room > 0)
  room (space):
    about: How many more of your pawns may enter a field. A rival's pawns do not count.
    is: >
      0 if space is base and space.is_home
      else field_limit - count(space.pawns) if space.holder is you
      else field_limit

  # Building and paying
  may_build (space): >
    (space.is_home or (space.region.ruler is none and someone_is_defeated))
    and (space.pawns is empty or space.holder is you)
  someone_is_defeated: count(players) < count(seats)
  may_bridge (space): (space.is_home or space.holder is you) and any(space.unbridged)
  unbridged (space): space.bridge_site - space.bridge
  can_pay (amounts of resource price):
    about: Gold makes up for whatever else is missing; nothing replaces gold.
    is: store(gold) >= price(gold) + shortfall(price)
  shortfall (amounts of resource price): >
    sum(max(0, price(resource) - store(resource)) for each resource in resources where it is not gold)

  # Moving
  unmoved (space): space.pawns where not moved
  destinations (space): (space.walks + space.flights) where room > 0
  walks (space): space.road + space.bridge
  flights (space): >
    (airport in spaces where it is not space)
    if space is airport and space.builder is not none and can_pay(flight.cost)

  # Fighting
  defender (space): space.region.ruler if space.is_living_base else space.holder
  attack_strength (things group): sum(group.strength)
  defence_strength (space): base_strength if space.is_living_base else sum(space.pawns.strength)

  # For bots only
  headway (space): >
    12 - distance(space, space.region.space(base), road) if space.region.ruler in opponents
    else 6 - distance(space, space.region.space(airport), road)

# For bots only: goods, buildings, a way off the island, and pawns, the more the nearer they are to a rival's base.
evaluate: >
  sum(store(resource) for each resource in resources)
  + 20 per controlled
  + (50 if airport in controlled else 0)
  + sum(sum(field.pawns.strength) * (12 + field.headway) for each field in spaces where holder is you)
  - 300 per opponents

# ---------------------------------------------------------------- What the log and the moves say

# A building's "when" can wait for any of these.
events:
  rolled (kind symbol):
    about: A die of your harvest shows this symbol.
    words:
      en: "you harvest a die with {symbol:name} / harvests a die with {symbol:name}"
      pl: "w twoich zbiorach wypadnie {symbol:name} / wyrzuci w zbiorach: {symbol:name}"
  flew (space field):
    text: {en: "{you} flies to {field}", pl: "{you} leci na pole {field}"}
  attacked (space field) (player rival) (n attack) (n defence):
    text:
      en: "{you} attacks {rival} at {field}, with strength {attack} against {defence}"
      pl: "{you} atakuje pole {field}, którego broni {rival}: siła {attack} przeciw {defence}"
  fought (n strength) (n total):
    text: {en: "strength {strength}, total {total}", pl: "siła {strength}, razem {total}"}
  won (space field) (n total) (n beaten):
    text: {en: "{you} wins the battle, {total} to {beaten}", pl: "{you} wygrywa bitwę {total} do {beaten}"}
  tied (space field) (n total):
    text: {en: "The battle is tied, {total} to {total}", pl: "Remis w bitwie, {total} do {total}"}
  conquered (player loser):
    text: {en: "{you} conquers the base of {loser}", pl: "{you} zdobywa bazę, której bronił {loser}"}

words:
  gain: {en: "take {} for a joker", pl: "weź {} za jokera"}
  place: {en: place on, pl: postaw na polu}
  build: {en: build, pl: "zbuduj: {}"}
  bridge: {en: build a bridge from, pl: zbuduj most z pola}
  shore: {en: end the bridge at, pl: zakończ most na polu}
  buy_clone: {en: buy a clone, pl: kup klona}
  from: {en: move from, pl: rusz z pola}
  go: {en: go to, pl: idź na pole}
  send: {en: send, pl: "wyślij: {}"}

  # What the log says of a move that was made, and the forms that go with numbers.
  did gain: {en: "takes {} for a joker", pl: "bierze {} za jokera"}
  did place: {en: places on, pl: "stawia na polu {}"}
  did build: {en: builds, pl: "buduje: {}"}
  did bridge: {en: builds a bridge from, pl: "buduje most z pola {}"}
  did shore: {en: ends the bridge at, pl: "kończy most na polu {}"}
  did buy_clone: {en: buys a clone, pl: kupuje klona}
  did from: {en: moves from, pl: "rusza z pola {}"}
  did go: {en: goes to, pl: "idzie na pole {}"}
  did send: {en: sends, pl: "wysyła {}"}
  count clone: {en: clone|clones, pl: klona|klony|klonów}
  count agent: {en: agent|agents, pl: agenta|agentów}
  count aluminium: {en: aluminium, pl: aluminium}
  count cement: {en: cement, pl: cement|cementy|cementów}
  count gold: {en: gold, pl: złoto|złota}

# ---------------------------------------------------------------- What the tables above may say

catalogues:
  resources: resource
  symbols: symbol
  troops:
    one: troop
    home: pool
    fields:
      strength: {type: number, name: {en: strength, pl: siła}}
  buildings:
    one: building
    fields:
      cost: {type: amounts of resource, name: {en: cost, pl: koszt}}
    abilities: {live: controlled}
  purchases:
    one: purchase
    fields:
      cost: {type: amounts of resource, name: {en: cost, pl: koszt}}
