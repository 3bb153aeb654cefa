# Leśne rozdanie (Forest Shuffle) by Kosch, © Lookout GmbH. An unofficial description of the base game.
# docs/lesne.md lists what is assumed and where the facts come from.
#
# From the top: the table, how to play, scoring, the words that cards use, and the cards.
format: 1
game: lesne
name: {en: Forest Shuffle, pl: Leśne rozdanie}
players: {min: 2, max: 5}

options:
  hand_limit: {default: 10, min: 1, max: 50, about: The most cards that a hand may hold.}
  starting_hand: {default: 6, min: 0, max: 10, about: Cards dealt to each player.}
  clearing_limit: {default: 10, min: 1, max: 100, about: The clearing is emptied when it holds this many cards.}
  mushrooms_wait: {default: true, about: Mushrooms work only from their owner's next turn on.}
  butterfly_sets: {choices: [several, largest], about: "Whether every set of butterflies scores, or only the largest."}

# ---------------------------------------------------------------- The table

zones:
  deck: {name: {en: deck, pl: stos}, also_called: talia, order: stack, seen_by: nobody}
  clearing: {name: {en: clearing, pl: polana}}
  winters: {name: {en: winter cards, pl: karty zimy}}
  box: {name: {en: box, pl: pudełko}, seen_by: nobody}
  aside: {name: {en: cards set aside, pl: karty odłożone}, display: {hide: true}}
  last_third: {name: {en: last third, pl: ostatni stos}, order: stack, seen_by: nobody, display: {hide: true}}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner, holds: not winter}
  cave: {name: {en: cave, pl: jaskinia}, per: player, seen_by: nobody, holds: not winter}
  forest:
    name: {en: forest, pl: las}
    per: player
    one_face: true
    holds: not winter
    accepts: it.side is none
  slot:
    about: Every card that stands in the forest by itself has one on each side. What lies there is in the forest too.
    name: {en: slot, pl: miejsce}
    per: [thing, side]
    in: forest
    one_face: true
    accepts: it.side is zone.kind and (zone is empty or may_share(it, zone))

counters:
  resting: {per: thing, in: forest, type: flag, resets: turn, quiet: true, about: Its trigger does not work yet.}
  matched: {per: thing, in: forest, type: flag, resets: turn, quiet: true, about: It was paid for with its own symbol.}
  agreed_price:
    about: What the card being paid for cost when it was chosen, since placing it may change prices. Otherwise -1.
    start: -1
    quiet: true

# ---------------------------------------------------------------- Playing

setup: |
  move winter in deck to aside
  shuffle deck
  deal removed_cards from deck to box
  # Two winter cards are mixed into the last third of the deck, and the other lies on top of that third.
  deal count(deck) / 3 from deck to last_third
  deal 2 from aside to last_third
  shuffle last_third
  deal 1 from aside to last_third
  move last_third under deck
  # A starting hand without a tree may be exchanged, once.
  for each player: draw exactly starting_hand
  for each player:
    if any(hand) and tree not in hand:
      may redraw:
        move hand to box
        draw exactly starting_hand

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: forever
    actions:
      # Either take two cards, each from the deck or from the clearing...
      draw:
        if: room > 0
        do: draw 1; take a second card
      take:
        for: card from clearing
        if: room > 0
        do: move card to hand; take a second card
      # ...or play one card, face up or as a sapling.
      play:
        for: half from hand.faces
        if: can_afford(half) and has_place(half)
        do: |
          agree a price for half
          place half
          pay for half
          turn up a card if half is tree
          resolve half
          check the clearing
      sapling:
        for: card from hand
        do: |
          plant card
          turn up a card
          resolve card
          check the clearing

# ---------------------------------------------------------------- Scoring

score:
  cards: {name: {en: cards, pl: karty}, each: forest, points: score}
  groups:
    name: {en: cards scored together, pl: karty liczone łącznie}
    each: one_of_each(forest where has(group_score))
    points: group_score
  butterflies:
    name: {en: butterfly sets, pl: zestawy motyli}
    points: sum(table(size, [0, 3, 6, 12, 20, 35, 55]) for each size in scoring_sets(butterfly))
    words:
      en: 0/3/6/12/20/35/55 for each set of 1–7 different butterflies
      pl: 0/3/6/12/20/35/55 za każdy zestaw 1–7 różnych motyli
  cave: {name: {en: cave, pl: jaskinia}, points: count(cave)}

# For bots only: points so far, cards to pay with, cards that may score later (the dearer, the more), and room for them.
# A full hand, or one without a tree, ends in saplings, and a sapling wastes a card.
evaluate: >
  points + 3 * min(count(hand), 7) + 2 * count(tree in hand)
  + 5 * count(forest) + 2 * sum(forest.cost) + 3 * count(hosts) - 15 * count(sapling in forest)

# ---------------------------------------------------------------- The words that cards use

values:
  removed_cards:
    about: Cards that go back in the box, with 2, 3, 4 and 5 players.
    is: table(count(players) - 1, [30, 20, 10, 0])
  room:
    about: How many more cards your hand may hold.
    is: max(0, hand_limit - count(hand))
  price (face card):
    about: How many other cards you pay for it. This is the value for a card to change, if it makes others cheaper.
    is: card.cost
    words: {en: "the price of {card}", pl: "cena, jaką płacisz za {card}"}
  can_afford (face half): half.price < count(hand)

  # A host stands in the forest by itself, as a tree does. Its dwellers are the cards in its slots.
  hosts: forest where side is none
  host (card): {is: card.carrier, words: {en: host, pl: gospodarz / gospodarza}}
  dwellers (card): {is: card.carried, words: {en: "attached to {card:a}", pl: "wokół {card:of}"}}
  is_full (card):
    is: count(different(card.dwellers.side)) is count(sides)
    words: {en: no slot is empty, pl: nie ma wolnego miejsca}
  has_place (face half): forest.accepts(half) if half.side is none else any(hosts_for(half))
  hosts_for (face half): hosts where slot(half.side).accepts(half)
  may_share (face newcomer) (zone place):
    about: Whether a card may join those in a slot. Only a card's own text allows it.
    is: false
  free_plays (sort): sort in hand.faces where has_place(it)

  tally (sort):
    about: How many such trees you have, for the cards whose count a carpenter bee raises.
    is: count(sort in forest)
    words: {en: "{sort:many} in your forest", pl: "{sort:many} w twoim lesie"}
  have_most (sort):
    is: all(rival.tally(sort) <= tally(sort) for each rival in opponents)
    words: {en: "nobody has more {sort:many}", pl: "nikt nie ma więcej {sort:many}"}
  species_of (sort):
    about: How many different species of this sort you have. A sapling is of no species.
    is: count(different((sort and not sapling) in forest))
    words: {en: "{sort:name} species in your forest", pl: "gatunków {sort:many} w twoim lesie"}
  scoring_sets (sort):
    about: The sizes of the sets of different species that your cards of this sort make.
    is: sets(sort in forest) if butterfly_sets is several else [species_of(sort)]

events:
  played (card):
    about: A card has come into your forest, paid for or not.
    words: {en: "you play {card} / plays {card}", pl: "zagrasz {card} / zagra {card}"}

verbs:
  draw (n):
    about: Take up to this many cards from the deck; you may stop after any of them.
    words: {en: "draw {n} {n:card|cards}", pl: "dobierz {n} {n:kartę|karty|kart}"}
    do: |
      draw exactly 1 if n > 0
      repeat min(n - 1, room):
        may draw_another: draw exactly 1
        else: stop

  draw exactly (n):
    words: {en: "draw exactly {n} {n:card|cards}", pl: "dobierz dokładnie {n} {n:kartę|karty|kart}"}
    do: "repeat min(n, room): bring a card to hand"

  turn up a card:
    words: {en: turn up a card into the clearing, pl: odkryj kartę ze stosu na polanę}
    do: bring a card to clearing

  bring a card to (zone):
    about: A winter card is set aside and replaced. The third ends the game on the spot.
    do: |
      while top of deck is winter:
        move top of deck to winters
        close the season if count(winters) is 3
      move top of deck to zone

  close the season: end game

  take a second card:
    name: {en: take a second card, pl: weź drugą kartę}
    do: |
      if room > 0:
        choose one:
          draw: draw 1
          take card from clearing: move card to hand

  place (face half): |
    reveal half
    if half.side is none:
      move half to forest
    else:
      choose host from hosts_for(half) for half
      move half to host.slot(half.side)
    half.resting = true

  plant (card): move card to forest face down as sapling

  agree a price for (face half): agreed_price = max(0, half.price)

  pay for (card):
    about: Put the card's price into the clearing, and note whether that earns its bonus.
    do: |
      choose (agreed_price if agreed_price >= 0 else card.price) cards from hand to pay for card
      agreed_price = -1
      move cards to clearing
      card.matched = any(cards) and all(card.symbol in paid.faces.symbol for each paid in cards)

  set off triggers for (card):
    about: The card has rested since it was placed, so it never sets off its own trigger.
    do: |
      announce played card
      card.resting = card.waits_a_turn and mushrooms_wait

  resolve (card): |
    set off triggers for card
    may run card.effect
    may run card.bonus if card.matched

  check the clearing: move clearing to box if count(clearing) >= clearing_limit

  play (sort) for free:
    about: Put one such card into your forest without paying, and without its effect or bonus.
    words: {en: "play {sort} for free", pl: "zagraj za darmo {sort}"}
    do: |
      choose half from free_plays(sort) to play
      put half down for free if half is not none

  play any (sort) for free:
    words: {en: "play any number of {sort:many} for free", pl: "zagraj za darmo dowolnie wiele {sort:many}"}
    do: |
      repeat:
        stop if hand is empty
        always may choose half from free_plays(sort) to play
        stop if half is none
        put half down for free

  put (face half) down for free: |
    place half
    turn up a card if half is tree
    set off triggers for half

  play any cards at full cost:
    about: Lay out cards, pay for them all, and then resolve them in any order.
    words: {en: play any number of cards at their full cost, pl: "zagraj dowolnie wiele kart, płacąc ich koszt"}
    do: |
      let cards batch = []
      let numbers prices = []
      repeat:
        # What the hand can still pay for one more card, which cannot pay for itself.
        let spare = count(hand) - sum(prices) - 1
        choose one:
          play half from hand.faces if half.price <= spare and has_place(half):
            agree a price for half
            place half
            batch += half
            prices += agreed_price
          sapling card from hand if spare >= 0:
            plant card
            batch += card
            prices += 0
          done: stop
      for each card in batch:
        agreed_price = item(prices, position(batch, card))
        pay for card
      repeat count(tree in batch): turn up a card
      while any(batch):
        choose card from batch to resolve
        batch -= card
        resolve card

  trade hand cards for new ones:
    words:
      en: put any cards from your hand into your cave, then draw as many
      pl: schowaj w jaskini dowolne karty z ręki i dobierz tyle samo
    do: |
      choose any cards from hand to store
      move cards to cave
      draw exactly count(cards)

# What players see for each move. {} stands for the card.
words:
  draw: {en: draw from the deck, pl: dobierz ze stosu}
  draw_another: {en: draw another card, pl: dobierz kolejną kartę}
  redraw: {en: draw a new hand, pl: wymień karty startowe}
  take: {en: "take {} from the clearing", pl: "weź z polany: {}"}
  play: {en: play, pl: "zagraj: {}"}
  sapling: {en: "plant {} as a sapling", pl: "zasadź jako sadzonkę: {}"}
  host: {en: attach to, pl: "dołóż do: {}"}
  pay: {en: pay with, pl: "zapłać: {}"}
  use: {en: use, pl: "użyj: {}"}
  effect: {en: "use the effect: {}", pl: "użyj efektu: {}"}
  bonus: {en: "use the bonus: {}", pl: "użyj bonusu: {}"}
  resolve: {en: resolve, pl: "rozpatrz: {}"}
  store: {en: "put {} in the cave", pl: "schowaj w jaskini: {}"}

  # What the log says of a move that was made.
  did draw: {en: draws from the deck, pl: dobiera ze stosu}
  did draw_another: {en: draws another card, pl: dobiera kolejną kartę}
  did redraw: {en: draws a new hand, pl: wymienia karty startowe}
  did take: {en: "takes {} from the clearing", pl: "bierze z polany: {}"}
  did play: {en: plays, pl: "zagrywa: {}"}
  did sapling: {en: "plants {} as a sapling", pl: "sadzi jako sadzonkę: {}"}
  did host: {en: attaches it to, pl: "dokłada do: {}"}
  did pay: {en: pays with, pl: "płaci: {}"}
  did use: {en: uses, pl: "używa: {}"}
  did effect: {en: "uses the effect of {}", pl: "używa efektu: {}"}
  did bonus: {en: "uses the bonus of {}", pl: "używa bonusu: {}"}
  did resolve: {en: resolves, pl: "rozpatruje: {}"}
  did store: {en: "puts {} in the cave", pl: "chowa w jaskini: {}"}

  # The forms of names in cards' texts. A name without them is put in quotation marks in Polish.
  in forest: {pl: w twoim lesie}
  to forest: {pl: do swojego lasu}
  in hand: {pl: w twojej ręce}
  to hand: {pl: do ręki}
  from hand: {pl: z ręki}
  in cave: {pl: w twojej jaskini}
  to cave: {pl: do swojej jaskini}
  in clearing: {pl: na polanie}
  to clearing: {pl: na polanę}
  from clearing: {pl: z polany}
  to box: {pl: do pudełka}
  from deck: {pl: ze stosu}
  each tree: {pl: każde drzewo}
  many tree: {pl: drzew}
  each bird: {pl: każdego ptaka}
  many bird: {pl: ptaków}
  each butterfly: {pl: każdego motyla}
  many butterfly: {pl: motyli}
  each insect: {pl: każdego owada}
  many insect: {pl: owadów}
  each amphibian: {pl: każdego płaza}
  many amphibian: {pl: płazów}
  each plant: {pl: każdą roślinę}
  many plant: {pl: roślin}
  each mushroom: {pl: każdy grzyb}
  many mushroom: {pl: grzybów}
  each bat: {pl: każdego nietoperza}
  many bat: {pl: nietoperzy}
  each pawed: {pl: każde zwierzę z łapami}
  many pawed: {pl: zwierząt z łapami}
  each deer: {pl: każdego jeleniowatego}
  many deer: {pl: jeleniowatych}
  each cloven_hoofed: {pl: każdego parzystokopytnego}
  many cloven_hoofed: {pl: parzystokopytnych}
  many linden: {pl: lip}
  many beech: {pl: buków}
  many horse_chestnut: {pl: kasztanowców}
  many fire_salamander: {pl: salamander}
  many fireflies: {pl: świetlików}
  each gnat: {pl: każdego komara}
  each european_hare: {en: each hare, pl: każdego zająca}
  each squeaker: {pl: każdego warchlaka}

# ---------------------------------------------------------------- The cards

catalogues:
  species:
    one: species
    home: deck
    fields:
      cost: {type: number, default: 0, name: {en: cost, pl: koszt}}
      symbol: {type: species, default: none, about: "The card's colour, named after a tree."}
      side: {type: side, default: none, about: The slot that this half goes into. Trees have none.}
      effect: {type: effect, name: {en: effect, pl: efekt}, about: Happens once when the card is played and paid for.}
      bonus: {type: effect, about: Follows the effect if every card paid shows this card's symbol.}
      score: {type: number formula, default: 0, name: {en: points, pl: punkty}, about: Points for each copy.}
      group_score:
        about: Points for all your copies together.
        type: number formula
        default: 0
        words: {en: "Points in all: {group_score}.", pl: "Punkty łącznie: {group_score}."}
      waits_a_turn:
        type: flag
        default: false
        words: {en: This works from your next turn on., pl: Działa od twojej następnej tury.}
    printed: [symbol, side]
    real_cards:
      side: [none, top / bottom, left / right]
      # Any tree will do. A sheet's cards are given the eight that are named, in this order.
      symbol: [birch, beech, linden, sycamore, silver_fir, douglas_fir, horse_chestnut, oak, tree, none]
    abilities: {live: forest, react_if: not resting, optional: true}
  sides: side
  seasons: {one: season, home: deck}

sides:
  top: {name: {en: top, pl: góra}, display: {side: top}}
  bottom: {name: {en: bottom, pl: dół}, display: {side: bottom}}
  left: {name: {en: left, pl: lewo}, display: {side: left}}
  right: {name: {en: right, pl: prawo}, display: {side: right}}

seasons:
  winter:
    name: {en: Winter, pl: Zima}
    text: {en: The third winter card ends the game at once., pl: Trzecia karta zimy natychmiast kończy grę.}
    display: {symbol: ❄}

tags:
  tree: {en: tree, pl: drzewo}
  bird: {en: bird, pl: ptak}
  butterfly: {en: butterfly, pl: motyl}
  insect: {en: insect, pl: owad}
  amphibian: {en: amphibian, pl: płaz}
  plant: {en: plant, pl: roślina}
  mushroom: {en: mushroom, pl: grzyb}
  bat: {en: bat, pl: nietoperz}
  pawed: {en: pawed animal, pl: zwierzę z łapami}
  deer: {en: deer, pl: jeleniowaty}
  cloven_hoofed: {en: cloven-hoofed animal, pl: parzystokopytny}

# A card's text is written from its rules. The few with a 'text' of their own say it better so; {score} quotes a field.
species:
  # Trees
  linden:
    name: {en: Linden, pl: Lipa}
    tags: [tree]
    symbol: linden
    copies: 9
    cost: 1
    score: 3 if have_most(linden) else 1
    display: {color: "#e3c018", symbol: ●}
  oak:
    name: {en: Oak, pl: Dąb szypułkowy}
    tags: [tree]
    symbol: oak
    copies: 7
    cost: 2
    bonus: extra turn
    score: 10 if species_of(tree) >= 8
    display: {color: "#8a5a2b", symbol: ■}
  silver_fir:
    name: {en: Silver Fir, pl: Jodła pospolita}
    tags: [tree]
    symbol: silver_fir
    copies: 6
    cost: 2
    bonus: play pawed for free
    score: 2 per card in dwellers
    display: {color: "#3d8fd1", symbol: ▲}
  birch:
    name: {en: Birch, pl: Brzoza zwisła}
    tags: [tree]
    symbol: birch
    copies: 10
    cost: 0
    effect: draw 1
    score: 1
    display: {color: "#9ccc3c", symbol: ◆}
  beech:
    name: {en: Beech, pl: Buk pospolity}
    tags: [tree]
    symbol: beech
    copies: 10
    cost: 1
    effect: draw 1
    score: 5 if tally(beech) >= 4
    display: {color: "#23803c", symbol: ♣}
  sycamore:
    name: {en: Sycamore, pl: Platan zachodni}
    tags: [tree]
    symbol: sycamore
    copies: 6
    cost: 2
    score: 1 per tree in forest
    display: {color: "#d1382f", symbol: ★}
  douglas_fir:
    name: {en: Douglas Fir, pl: Daglezja zielona}
    tags: [tree]
    symbol: douglas_fir
    copies: 7
    cost: 2
    bonus: extra turn
    score: 5
    display: {color: "#8f9ea6", symbol: ▼}
  horse_chestnut:
    name: {en: Horse Chestnut, pl: Kasztanowiec}
    tags: [tree]
    symbol: horse_chestnut
    copies: 11
    cost: 1
    group_score: table(tally(horse_chestnut), [1, 4, 9, 16, 25, 36, 49])
    display: {color: "#ee8a1f", symbol: ✿}
  sapling:
    name: {en: Tree Sapling, pl: Sadzonka}
    tags: [tree]
    text: {en: "A tree of no species, with no symbol.", pl: "Drzewo bez gatunku i bez symbolu."}
    display: {symbol: 🌱}

  # Above a tree
  bullfinch:
    name: {en: Bullfinch, pl: Gil zwyczajny}
    tags: [bird]
    cost: 1
    score: 2 per insect in forest
    display: {symbol: 🐦}
  chaffinch:
    name: {en: Chaffinch, pl: Zięba zwyczajna}
    tags: [bird]
    cost: 1
    score: 5 if host is beech
    display: {symbol: 🐦}
  eurasian_jay:
    name: {en: Eurasian Jay, pl: Sójka zwyczajna}
    tags: [bird]
    cost: 1
    effect: extra turn
    score: 3
    display: {symbol: 🐦}
  goshawk:
    name: {en: Goshawk, pl: Jastrząb zwyczajny}
    tags: [bird]
    cost: 2
    score: 3 per bird in forest
    display: {symbol: 🦅}
  great_spotted_woodpecker:
    name: {en: Great Spotted Woodpecker, pl: Dzięcioł duży}
    tags: [bird]
    cost: 1
    effect: draw 1
    score: 10 if have_most(tree)
    display: {symbol: 🐦}
  tawny_owl:
    name: {en: Tawny Owl, pl: Puszczyk zwyczajny}
    tags: [bird]
    cost: 2
    effect: draw 1
    bonus: draw 2
    score: 5
    display: {symbol: 🦉}
  camberwell_beauty:
    name: {en: Camberwell Beauty, pl: Rusałka żałobnik}
    tags: [butterfly, insect]
    cost: 0
    display: {symbol: 🦋}
  large_tortoiseshell:
    name: {en: Large Tortoiseshell, pl: Rusałka wierzbowiec}
    tags: [butterfly, insect]
    cost: 0
    display: {symbol: 🦋}
  peacock_butterfly:
    name: {en: Peacock Butterfly, pl: Rusałka pawik}
    tags: [butterfly, insect]
    cost: 0
    display: {symbol: 🦋}
  purple_emperor:
    name: {en: Purple Emperor, pl: Mieniak tęczowiec}
    tags: [butterfly, insect]
    cost: 0
    display: {symbol: 🦋}
  silver_washed_fritillary:
    name: {en: Silver-Washed Fritillary, pl: Dostojka malinowiec}
    tags: [butterfly, insect]
    cost: 0
    display: {symbol: 🦋}
  red_squirrel:
    name: {en: Red Squirrel, pl: Wiewiórka pospolita}
    tags: [pawed]
    cost: 0
    score: 5 if host is oak
    display: {symbol: 🐾}

  # Below a tree
  blackberries:
    name: {en: Blackberries, pl: Jeżyna fałdowana}
    tags: [plant]
    cost: 0
    score: 2 per plant in forest
    display: {symbol: 🌿}
  moss:
    name: {en: Moss, pl: Mech}
    tags: [plant]
    cost: 0
    score: 10 if tally(tree) >= 10
    display: {symbol: 🌿}
  tree_ferns:
    name: {en: Tree Ferns, pl: Orlica pospolita}
    tags: [plant]
    cost: 1
    effect: draw 1
    score: 6 per amphibian in forest
    display: {symbol: 🌿}
  wild_strawberries:
    name: {en: Wild Strawberries, pl: Poziomka pospolita}
    tags: [plant]
    cost: 0
    score: 10 if species_of(tree) >= 8
    display: {symbol: 🍓}
  chanterelle:
    name: {en: Chanterelle, pl: Pieprznik jadalny}
    tags: [mushroom]
    cost: 2
    waits_a_turn: true
    when:
      played tree: draw 1
    display: {symbol: 🍄}
  fly_agaric:
    name: {en: Fly Agaric, pl: Muchomor czerwony}
    tags: [mushroom]
    cost: 2
    waits_a_turn: true
    when:
      played pawed: draw 1
    display: {symbol: 🍄}
  parasol_mushroom:
    name: {en: Parasol Mushroom, pl: Czubajka kania}
    tags: [mushroom]
    cost: 2
    waits_a_turn: true
    when:
      played if card.side is bottom and card.host is tree: draw 1
    display: {symbol: 🍄}
  penny_bun:
    name: {en: Penny Bun, pl: Borowik szlachetny}
    tags: [mushroom]
    cost: 2
    waits_a_turn: true
    when:
      played if card.side is top and card.host is tree: draw 1
    display: {symbol: 🍄}
  common_toad:
    name: {en: Common Toad, pl: Ropucha szara}
    tags: [amphibian]
    cost: 0
    changes:
      may_share: true if place is this.zone and newcomer is common_toad and count(place) is 1
    score: 5 if count(common_toad in this.zone) is 2
    text:
      en: "Two toads may share a slot. Points: 5 if it shares its slot."
      pl: "Dwie ropuchy mogą dzielić miejsce. Punkty: 5, jeśli dzieli miejsce."
    display: {symbol: 🐸}
  fire_salamander:
    name: {en: Fire Salamander, pl: Salamandra plamista}
    tags: [amphibian]
    cost: 1
    bonus: play pawed for free
    group_score: table(count(fire_salamander in forest), [5, 15, 25])
    display: {symbol: 🦎}
  pond_turtle:
    name: {en: Pond Turtle, pl: Żółw błotny}
    tags: [amphibian]
    cost: 2
    effect: draw 1
    score: 5
    display: {symbol: 🐢}
  tree_frog:
    name: {en: Tree Frog, pl: Rzekotka drzewna}
    tags: [amphibian]
    cost: 0
    score: 5 per gnat in forest
    display: {symbol: 🐸}
  fireflies:
    name: {en: Fireflies, pl: Świetlik świętojański}
    tags: [insect]
    cost: 0
    group_score: table(count(fireflies in forest), [0, 10, 15, 20])
    display: {symbol: ✨}
  stag_beetle:
    name: {en: Stag Beetle, pl: Jelonek rogacz}
    tags: [insect]
    cost: 2
    bonus: play bird for free
    score: 1 per pawed in forest
    display: {symbol: 🐞}
  wood_ant:
    name: {en: Wood Ant, pl: Mrówka rudnica}
    tags: [insect]
    cost: 1
    score: 2 per card in forest where side is bottom and host is tree
    display: {symbol: 🐜}
  hedgehog:
    name: {en: Hedgehog, pl: Jeż zachodni}
    tags: [pawed]
    cost: 1
    bonus: draw 1
    score: 2 per butterfly in forest
    display: {symbol: 🦔}
  mole:
    name: {en: Mole, pl: Kret europejski}
    tags: [pawed]
    cost: 2
    effect: play any cards at full cost
    display: {symbol: 🐾}

  # Beside a tree
  barbastelle_bat:
    name: {en: Barbastelle Bat, pl: Mopek zachodni}
    tags: [bat]
    cost: 1
    score: 5 if species_of(bat) >= 3
    display: {symbol: 🦇}
  bechsteins_bat:
    name: {en: Bechstein's Bat, pl: Nocek Bechsteina}
    tags: [bat]
    cost: 1
    score: 5 if species_of(bat) >= 3
    display: {symbol: 🦇}
  brown_long_eared_bat:
    name: {en: Brown Long-Eared Bat, pl: Gacek brunatny}
    tags: [bat]
    cost: 1
    score: 5 if species_of(bat) >= 3
    display: {symbol: 🦇}
  greater_horseshoe_bat:
    name: {en: Greater Horseshoe Bat, pl: Podkowiec duży}
    tags: [bat]
    cost: 1
    score: 5 if species_of(bat) >= 3
    display: {symbol: 🦇}
  beech_marten:
    name: {en: Beech Marten, pl: Kuna domowa}
    tags: [pawed]
    cost: 1
    effect: draw 1
    score: 5 per tree in forest where is_full
    display: {symbol: 🐾}
  brown_bear:
    name: {en: Brown Bear, pl: Niedźwiedź brunatny}
    tags: [pawed]
    cost: 3
    effect: move clearing to cave
    bonus: may draw 1; extra turn
    display: {symbol: 🐻}
  european_badger:
    name: {en: European Badger, pl: Borsuk europejski}
    tags: [pawed]
    cost: 1
    bonus: play pawed for free
    score: 2
    display: {symbol: 🦡}
  european_fat_dormouse:
    name: {en: European Fat Dormouse, pl: Popielica szara}
    tags: [pawed]
    cost: 1
    score: 15 if host is tree and bat in host.dwellers
    display: {symbol: 🐭}
  european_hare:
    name: {en: European Hare, pl: Zając szarak}
    tags: [pawed]
    cost: 0
    changes:
      may_share: true if place is this.zone and newcomer.kind is european_hare
    score: 1 per european_hare in forest
    text:
      en: "Any number of these hares may share a slot. Points: {score}."
      pl: "Dowolnie wiele szaraków może dzielić miejsce. Punkty: {score}."
    display: {symbol: 🐇}
  lynx:
    name: {en: Lynx, pl: Ryś euroazjatycki}
    tags: [pawed]
    cost: 1
    score: 10 if roe_deer in forest
    display: {symbol: 🐈}
  raccoon:
    name: {en: Raccoon, pl: Szop pracz}
    tags: [pawed]
    cost: 1
    effect: trade hand cards for new ones
    display: {symbol: 🦝}
  red_fox:
    name: {en: Red Fox, pl: Lis rudy}
    tags: [pawed]
    cost: 2
    effect: draw 1 per european_hare in forest
    score: 2 per european_hare in forest
    display: {symbol: 🦊}
  wolf:
    name: {en: Wolf, pl: Wilk szary}
    tags: [pawed]
    cost: 3
    effect: draw 1 per deer in forest
    bonus: extra turn
    score: 5 per deer in forest
    display: {symbol: 🐺}
  fallow_deer:
    name: {en: Fallow Deer, pl: Daniel zwyczajny}
    tags: [cloven_hoofed, deer]
    cost: 2
    bonus: draw 2
    score: 3 per cloven_hoofed in forest
    display: {symbol: 🦌}
  red_deer:
    name: {en: Red Deer, pl: Jeleń szlachetny}
    tags: [cloven_hoofed, deer]
    cost: 2
    bonus: play deer for free
    score: 1 per (tree or plant) in forest
    display: {symbol: 🦌}
  roe_deer:
    name: {en: Roe Deer, pl: Sarna europejska}
    tags: [cloven_hoofed, deer]
    cost: 2
    bonus: draw 1
    score: 3 per card in forest where symbol is this.symbol
    display: {symbol: 🦌}
  squeaker:
    name: {en: Squeaker, pl: Warchlak}
    tags: [cloven_hoofed]
    cost: 0
    score: 1
    display: {symbol: 🐖}
  wild_boar:
    name: {en: Wild Boar, pl: Dzik euroazjatycki}
    tags: [cloven_hoofed]
    cost: 2
    score: 10 if squeaker in forest
    display: {symbol: 🐗}
  gnat:
    name: {en: Gnat, pl: Komar pospolity}
    tags: [insect]
    cost: 0
    effect: play any bat for free
    score: 1 per bat in forest
    display: {symbol: 🦟}
  violet_carpenter_bee:
    name: {en: Violet Carpenter Bee, pl: Zadrzechnia fioletowa}
    tags: [insect]
    cost: 1
    changes:
      tally: value + 1 if host is tree and host is sort
    text:
      en: "Its tree counts once more for beech, horse chestnut, linden, moss and woodpecker."
      pl: "Jej drzewo liczy się raz więcej dla buka, kasztanowca, lipy, mchu i dzięcioła."
    display: {symbol: 🐝}

# The split cards under their printed numbers. Each half is: species, symbol, side.
things:
  70: european_hare linden left / european_badger douglas_fir right
  71: european_hare oak left / greater_horseshoe_bat linden right
  72: european_hare silver_fir left / red_fox oak right
  73: raccoon douglas_fir left / european_hare sycamore right
  74: wild_boar sycamore left / european_hare silver_fir right
  75: brown_long_eared_bat sycamore left / european_hare linden right
  76: raccoon silver_fir left / roe_deer beech right
  77: brown_long_eared_bat sycamore left / european_badger douglas_fir right
  78: barbastelle_bat horse_chestnut left / wild_boar oak right
  79: brown_bear linden left / raccoon silver_fir right
  80: beech_marten sycamore left / brown_bear horse_chestnut right
  81: red_deer linden left / brown_bear beech right
  82: barbastelle_bat silver_fir left / beech_marten horse_chestnut right
  83: lynx douglas_fir left / european_hare birch right
  84: wild_boar birch left / beech_marten oak right
  85: european_badger horse_chestnut left / gnat oak right
  86: red_fox linden left / violet_carpenter_bee douglas_fir right
  87: wild_boar sycamore left / roe_deer horse_chestnut right
  88: fallow_deer linden left / wild_boar douglas_fir right
  89: fallow_deer linden left / roe_deer birch right
  90: red_deer silver_fir left / fallow_deer sycamore right
  91: violet_carpenter_bee douglas_fir left / lynx beech right
  92: european_fat_dormouse beech left / barbastelle_bat oak right
  93: greater_horseshoe_bat beech left / european_fat_dormouse douglas_fir right
  94: red_fox linden left / wolf silver_fir right
  95: european_fat_dormouse silver_fir left / brown_long_eared_bat beech right
  96: bechsteins_bat beech left / european_fat_dormouse oak right
  97: gnat birch left / violet_carpenter_bee douglas_fir right
  98: wolf douglas_fir left / gnat horse_chestnut right
  99: roe_deer linden left / squeaker sycamore right
  100: bechsteins_bat oak left / wolf silver_fir right
  101: roe_deer silver_fir left / lynx linden right
  102: beech_marten beech left / bechsteins_bat birch right
  103: european_hare beech left / red_deer horse_chestnut right
  104: wolf sycamore left / greater_horseshoe_bat linden right
  105: squeaker horse_chestnut left / red_deer oak right
  106: red_fox beech left / squeaker oak right
  107: lynx douglas_fir left / raccoon birch right
  108: squeaker oak left / lynx silver_fir right
  109: european_hare birch left / beech_marten horse_chestnut right
  110: lynx horse_chestnut left / red_fox douglas_fir right
  111: european_hare birch left / red_deer horse_chestnut right
  112: violet_carpenter_bee silver_fir left / european_hare sycamore right
  113: european_badger horse_chestnut left / fallow_deer birch right
  114: goshawk douglas_fir top / moss linden bottom
  115: great_spotted_woodpecker linden top / wood_ant birch bottom
  116: chaffinch birch top / wood_ant beech bottom
  117: tawny_owl beech top / stag_beetle sycamore bottom
  118: silver_washed_fritillary oak top / fire_salamander horse_chestnut bottom
  119: purple_emperor horse_chestnut top / pond_turtle sycamore bottom
  120: camberwell_beauty sycamore top / pond_turtle birch bottom
  121: large_tortoiseshell silver_fir top / fire_salamander douglas_fir bottom
  122: bullfinch douglas_fir top / tree_frog linden bottom
  123: chaffinch sycamore top / stag_beetle birch bottom
  124: goshawk silver_fir top / wood_ant beech bottom
  125: great_spotted_woodpecker linden top / common_toad oak bottom
  126: eurasian_jay birch top / tree_ferns horse_chestnut bottom
  127: tawny_owl beech top / wild_strawberries sycamore bottom
  128: silver_washed_fritillary oak top / blackberries silver_fir bottom
  129: purple_emperor horse_chestnut top / moss douglas_fir bottom
  130: camberwell_beauty sycamore top / fireflies linden bottom
  131: large_tortoiseshell silver_fir top / blackberries birch bottom
  132: bullfinch douglas_fir top / hedgehog beech bottom
  133: peacock_butterfly silver_fir top / hedgehog oak bottom
  134: red_squirrel douglas_fir top / common_toad horse_chestnut bottom
  135: red_squirrel horse_chestnut top / fireflies sycamore bottom
  136: chaffinch beech top / common_toad silver_fir bottom
  137: eurasian_jay birch top / fireflies douglas_fir bottom
  138: silver_washed_fritillary beech top / moss linden bottom
  139: peacock_butterfly oak top / chanterelle silver_fir bottom
  140: peacock_butterfly horse_chestnut top / fireflies beech bottom
  141: large_tortoiseshell sycamore top / mole oak bottom
  142: goshawk silver_fir top / hedgehog horse_chestnut bottom
  143: great_spotted_woodpecker douglas_fir top / wild_strawberries sycamore bottom
  144: eurasian_jay sycamore top / fly_agaric silver_fir bottom
  145: tawny_owl birch top / penny_bun douglas_fir bottom
  146: red_squirrel beech top / fire_salamander linden bottom
  147: purple_emperor birch top / tree_frog oak bottom
  148: peacock_butterfly linden top / common_toad beech bottom
  149: camberwell_beauty birch top / tree_frog oak bottom
  150: bullfinch douglas_fir top / parasol_mushroom horse_chestnut bottom
  151: goshawk oak top / common_toad sycamore bottom
  152: eurasian_jay horse_chestnut top / tree_ferns silver_fir bottom
  153: tawny_owl sycamore top / common_toad douglas_fir bottom
  154: bullfinch silver_fir top / tree_ferns linden bottom
  155: red_squirrel oak top / wild_strawberries birch bottom
  156: silver_washed_fritillary oak top / blackberries beech bottom
  157: purple_emperor linden top / fly_agaric oak bottom
  158: camberwell_beauty horse_chestnut top / chanterelle birch bottom
  159: large_tortoiseshell beech top / mole sycamore bottom
  160: chaffinch sycamore top / parasol_mushroom silver_fir bottom
  161: great_spotted_woodpecker linden top / penny_bun douglas_fir bottom
  winter_cards: {kind: winter, copies: 3}
