# Pingwiny: Cel! Pal!, © Alexander. An unofficial description of the game.
# docs/pingwiny.md lists what is assumed and why.
format: 1
game: pingwiny
name: {en: "Penguins: Aim! Fire!", pl: "Pingwiny: Cel! Pal!"}
players: {min: 2, max: 4}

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
# The rulebook shows no map and gives only the two prices marked "rulebook". Everything else down
# to END OF ASSUMED is our invention. If you own the box, correct it here; no other part of this
# file knows a price or a road.

buildings:
  bank:
    name: {en: Bank, pl: Bank}
    cost: {aluminium: 2, cement: 2, gold: 2}  # rulebook
    when:
      rolled gold: gain 1 gold
  aluminium_works:
    name: {en: Aluminium works, pl: Huta aluminium}
    cost: {aluminium: 1, cement: 2, gold: 1}
    when:
      rolled aluminium: gain 1 aluminium
  cement_works:
    name: {en: Cement works, pl: Cementownia}
    cost: {aluminium: 2, cement: 1, gold: 1}
    when:
      rolled cement: gain 1 cement
  laboratory:
    name: {en: Laboratory, pl: Laboratorium}
    cost: {aluminium: 4, cement: 4, gold: 3}
    when:
      rolled penguin: recruit 1 clone
  factory:
    name: {en: Factory, pl: Fabryka}
    text: {en: Lets you buy bridges., pl: Pozwala kupować mosty.}
    cost: {aluminium: 5, cement: 5, gold: 2}
  airport:
    name: {en: Airport, pl: Lotnisko}
    text: {en: Lets you fly from this field., pl: Pozwala odlecieć z tego pola.}
    cost: {aluminium: 4, cement: 3, gold: 2}
  north_wind_base:
    name: {en: North Wind base, pl: Baza Wiatru Północy}
    text: {en: Also lets you buy clones., pl: Pozwala też kupować klony.}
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
    count: 4 if count(seats) is 4 or count(seats) is 2 and board is four_islands else 3
  spaces:
    base: {name: {en: Base, pl: Baza}, at: [2, 0]}
    laboratory: {at: [1, 1]}
    bank: {at: [2, 1]}
    north_wind_base: {at: [3, 1]}
    aluminium_works: {at: [1, 2]}
    factory: {at: [2, 2]}
    cement_works: {at: [3, 2]}
    airport: {at: [2, 3]}
    trench_left_outer: {name: {en: Left outer trench, pl: Lewy okop zewnętrzny}, at: [0, 2]}
    trench_left_inner: {name: {en: Left inner trench, pl: Lewy okop wewnętrzny}, at: [1, 3]}
    trench_right_outer: {name: {en: Right outer trench, pl: Prawy okop zewnętrzny}, at: [4, 2]}
    trench_right_inner: {name: {en: Right inner trench, pl: Prawy okop wewnętrzny}, at: [3, 3]}
  links:
    road:
      name: {en: road, pl: droga}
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
      between:
        trench_left_outer: [trench_right_outer@next]
        trench_left_inner: [trench_right_inner@next]
    bridge: {name: {en: bridge, pl: most}, made_in_play: true}

# ================================================================ END OF ASSUMED

catalogues:
  resources: resource
  symbols: symbol
  troops:
    one: troop
    home: pool
    fields: {strength: number}
  buildings:
    one: building
    fields: {cost: amounts of resource}
    abilities: {live: controlled}
  purchases:
    one: purchase
    fields: {cost: amounts of resource}

resources:
  aluminium: {name: {en: aluminium, pl: aluminium}}
  cement: {name: {en: cement, pl: cement}}
  gold: {name: {en: gold, pl: złoto}}

symbols:
  joker: {name: {en: joker, pl: joker}}
  penguin: {name: {en: penguin, pl: pingwin}}
  blank: {name: {en: blank, pl: pudło}}

dice:
  die: [aluminium, cement, gold, joker, penguin, blank]

# Gained pawns are placed in this order.
troops:
  agent: {name: {en: Agent, pl: Agent}, strength: 2, copies: 4}
  clone: {name: {en: Clone, pl: Klon}, strength: 1, copies: 22}

zones:
  pool: {name: {en: pool, pl: pula}, per: player}
  pawns: {name: {en: pawns, pl: pionki}, per: space}

counters:
  store: {name: {en: store, pl: magazyn}, per: [player, resource], min: 0, max: 6}
  builder: {name: {en: building's owner, pl: właściciel budynku}, per: space, type: player}
  ruler:
    name: {en: home of, pl: wyspa gracza}
    per: region
    type: player
    start: first(players where home is region)
  recruits: {per: [player, troop], quiet: true, about: Pawns gained and not yet placed.}
  has_built: {type: flag, resets: turn, quiet: true}
  has_bought: {type: flag, resets: turn, quiet: true}
  has_left: {per: region, type: flag, resets: turn, quiet: true, about: A group has moved from this island.}
  moved: {per: thing, in: pawns, type: flag, resets: turn, quiet: true}

# ---------------------------------------------------------------- Playing

phases:
  round:
    name: {en: round, pl: runda}
    repeat: round_limit
    phases: [turn]

  turn:
    name: {en: turn, pl: tura}
    each: player
    phases: [harvest, build, move]

  harvest:
    name: {en: harvest, pl: zbiory}
    do: |
      roll 4 die as dice
      for each symbol in dice:
        gain 1 symbol if symbol in resources
        recruit 1 clone if symbol is penguin
        announce rolled symbol
      repeat count(joker in dice):
        choose resource from resources where store < 6 to gain
        gain 1 resource if resource is not none
      place the recruits

  build:
    name: {en: building and buying, pl: budowanie i kupowanie}
    take: any
    actions:
      build:
        for: site from buildings in spaces
        if: not has_built and site.builder is none and may_build(site)
        cost: site.cost if site.region.ruler is you else remote_building.cost
        do: site.builder = you; has_built = true
      bridge:
        for: trench from spaces where any(bridge_site)
        if: not has_built and factory in controlled and may_bridge(trench)
        cost: new_bridge.cost
        do: |
          choose shore from trench.bridge_site where it not in trench.bridge
          link trench to shore by bridge
          has_built = true
      buy_clone:
        if: >
          (clone_purchases is unlimited or not has_bought)
          and clone in pool and north_wind_base in controlled and any(open_fields)
        cost: new_clone.cost
        do: recruit 1 clone; place the recruits; has_bought = true

  move:
    name: {en: moves and battles, pl: ruch wojsk i bitwy}
    take: any
    actions:
      from:
        for: source from spaces
        if: >
          not source.region.has_left and source.holder is you
          and any(source.pawns where not moved) and any(destinations(source))
        do: |
          choose target from destinations(source) to go
          choose 1..room(target) group from source.pawns where not moved to send
          pay flight.cost if target in flights(source)
          source.region.has_left = true
          if target.defender is none or target.defender is you:
            march group to target
          else:
            attack target with group

# For bots only: goods, buildings and pawns, and most of all a strong group close to a rival's base.
evaluate: >
  sum(store(resource) for each resource in resources)
  + 25 per controlled
  + 30 * min(1, count(airport in controlled))
  + sum(threat(field) for each field in spaces where holder is you)
  - 5000 per opponents

# ---------------------------------------------------------------- The words that the rules use

values:
  field_limit: 4
  home: item(regions, 3 if seat is 2 and count(regions) > count(seats) + 1 and seating is opposite else seat)
  holder (space): first(space.pawns).owner if any(space.pawns)
  controller (space): space.holder if any(space.pawns) else space.builder
  controlled: buildings in spaces where builder is not none and controller is you
  defender (space): space.holder if any(space.pawns) else space.region.ruler if space is base
  is_own (space): space.builder is you or space.region.ruler is you and space is not base
  room (space):
    about: How many more of your pawns may enter a field.
    is: >
      field_limit - count(space.pawns) if space.holder is you
      else 0 if space is base and space.region.ruler is you
      else field_limit
  open_fields:
    about: Where a gained pawn may be placed.
    is: spaces where (holder is you and count(pawns) < field_limit if any(pawns) else is_own)
  may_build (space): >
    (space.region.ruler is you or space.region.ruler is none and count(players) < count(seats))
    and (space.pawns is empty or space.holder is you)
  may_bridge (space): >
    (space.region.ruler is you or space.holder is you)
    and any(space.bridge_site where it not in space.bridge)
  flights (space): >
    (airport in spaces where it is not space)
    if space is airport and space.builder is not none and can_pay(flight.cost)
  destinations (space): space.road + space.bridge + flights(space) where room > 0
  shortfall (amounts of resource price): >
    max(0, price(aluminium) - store(aluminium)) + max(0, price(cement) - store(cement))
  can_pay (amounts of resource price):
    about: Gold makes up for missing aluminium and cement; nothing replaces gold.
    is: store(gold) >= price(gold) + shortfall(price)
  threat (space): >
    sum(space.pawns.strength) * (6 + sum(space.pawns.strength))
    * (10 - distance(space, space.region.space(base), road) if space.region.ruler in opponents
       else 6 - distance(space, space.region.space(airport), road)) / 6

events:
  rolled (kind symbol): {about: A die of your harvest shows this symbol.}
  battle (space field) (n attack) (n defence):
    text: {en: "Battle for {field}: {attack} against {defence}", pl: "Bitwa o pole {field}: {attack} do {defence}"}
  conquered (player loser):
    text: {en: "{you} conquers the base of {loser}", pl: "{you} zdobywa bazę, którą miał {loser}"}

verbs:
  gain (n) (resource): store(resource) += n

  pay (amounts of resource price): |
    store(gold) -= price(gold) + shortfall(price)
    store(aluminium) -= price(aluminium)
    store(cement) -= price(cement)

  recruit (n) (troop): recruits(troop) += n

  place the recruits: |
    for each troop in troops where recruits > 0:
      repeat min(recruits(troop), count(troop in pool)):
        choose field from open_fields to place for troop
        move first(troop in pool) to field.pawns if field is not none
      recruits(troop) = 0

  march (things group) to (space field): |
    move group to field.pawns
    for each pawn in group: pawn.moved = true

  fight with (n strength):
    about: Roll for one side of a battle, and give its total.
    do: |
      roll 4 die as dice
      let total = strength + count(penguin in dice) - count(blank in dice)
      return max(total, 0) if total_floor is zero else total

  attack (space field) with (things attackers): |
    let rival = field.defender
    let defenders = field.pawns
    let storming = defenders is empty
    fight with sum(attackers.strength) as attack
    as rival: fight with (4 if storming else sum(defenders.strength)) as defence
    announce battle field attack defence
    if attack > defence:
      lose defenders
      keep attack - defence from attackers on field
      march field.pawns to field
    else:
      lose attackers
      as rival: keep defence - attack from defenders on field if not storming
    if storming and (attack > defence or attack is defence and base_tie is falls):
      conquer rival

  lose (things group): |
    for each pawn in group: move pawn to pawn.owner.pool

  keep (n margin) from (things group) on (space field):
    about: Leave pawns of this strength, the strongest first. Clones from the pool make up the rest.
    do: |
      let left = min(margin, sum(group.strength)) if survivors is capped else margin
      for each pawn in reversed(sorted(group, strength)):
        if pawn.strength <= left:
          left -= pawn.strength
          move pawn to field.pawns if pawn not in field.pawns
        else:
          move pawn to pool
      repeat min(left, field_limit - count(field.pawns)):
        move first(clone in pool) to field.pawns

  conquer (player loser): |
    announce conquered loser
    eliminate loser
    win if end_mode is first_conquest or count(players) is 1
    for each field in spaces:
      lose field.pawns if field.holder is loser
      field.builder = field.holder if field.builder is loser
      as loser:
        for each shore in field.bridge: unlink field from shore by bridge
    for each island in regions where ruler is loser: island.ruler = none
    for each resource in resources:
      loser.store(resource) = 0
      store(resource) = 6
    recruit 4 clone
    place the recruits

words:
  gain: {en: take for a joker, pl: weź za jokera}
  place: {en: place on, pl: postaw na polu}
  build: {en: build, pl: zbuduj}
  bridge: {en: build a bridge from, pl: zbuduj most z pola}
  shore: {en: end the bridge at, pl: zakończ most na polu}
  buy_clone: {en: buy a clone, pl: kup klona}
  from: {en: move from, pl: rusz z pola}
  go: {en: go to, pl: idź na pole}
  send: {en: send, pl: wyślij}
