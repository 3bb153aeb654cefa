# A duel of our own, with tokens, copies, responses, and abilities that have a place or a time.
format: 1
game: spell_duel
name: {en: Spell Duel, pl: Pojedynek magów}
about: Summon creatures and cast spells until your rival has no life left. Any spell can be answered with a trick.
players: 2

zones:
  deck: {name: {en: deck, pl: talia}, per: player, order: stack, seen_by: nobody, holds: not token}
  hand: {name: {en: hand, pl: ręka}, per: player, seen_by: owner, holds: not token}
  field: {name: {en: field, pl: pole}, per: player}
  graveyard: {name: {en: graveyard, pl: cmentarz}, per: player, display: {heap: true}}
  pending: {name: {en: being cast, pl: rzucane}, order: stack}

counters:
  life: {name: {en: life, pl: życie}, per: player, start: 15}
  mana: {name: {en: mana, pl: mana}, per: player}
  wounds: {name: {en: wounds, pl: rany}, per: thing, in: field, resets: turn}
  ready: {name: {en: ready, pl: gotowość}, per: thing, in: field, type: flag, resets: turn, quiet: true}

setup: |
  for each player:
    shuffle deck
    deal 4 from deck to hand

phases:
  turn:
    name: {en: turn, pl: tura}
    each: player
    repeat: 15
    do: |
      mana = min(6, (turn + 1) / 2)    # What you do not spend is left for tricks in your rival's turn.
      deal 1 from deck to hand
      card.ready = true for each card in field
    take: any
    actions:
      cast:
        for: card from hand where price <= mana
        do: cast card
      attack:
        for: card from field where ready
        do: attack with card

score:
  life: {name: {en: life, pl: życie}, points: life}
evaluate: life - rival.life + sum(field.power) - sum(rival.power(card) for each card in rival.field) + count(hand)

values:
  rival: after(you)
  price (card): card.cost
  power (card): card.strength

events:
  died (card): {about: A creature of yours has died.}

verbs:
  cast (card):
    about: The rival may answer first, and that answer may be answered in turn.
    do: |
      mana -= max(0, price(card))
      move card to pending
      as rival: respond
      if card in pending:
        move card to (field if card is creature else graveyard)
        run card.effect

  respond: |
    may choose card from trick in hand where price <= mana to respond:
      cast card

  attack with (card): |
    card.ready = false
    as rival:
      may choose blocker from field to block
      respond
    respond
    if card in field and blocker is none:
      strike rival for power(card)
    else if card in field and blocker in rival.field:
      let back = rival.power(blocker)
      wound blocker by power(card)
      wound card by back

  strike (player victim) for (n): |
    victim.life -= n
    declare after(victim) winner if victim.life <= 0

  wound (card) by (n): |
    card.wounds += n
    if card.wounds >= card.toughness:
      as card.owner:
        if card is token: destroy card
        else: move card to graveyard
        announce died card

words:
  cast: {en: cast, pl: "rzuć: {}"}
  attack: {en: attack with, pl: "atakuj: {}"}
  block: {en: block with, pl: "blokuj: {}"}
  respond: {en: respond with, pl: "odpowiedz: {}"}
  target: {en: target, pl: "cel: {}"}
  copy: {en: copy, pl: "skopiuj: {}"}

tags:
  creature: {en: creature, pl: stwór}
  token: {en: token, pl: żeton}
  trick: {en: trick, pl: sztuczka}

catalogues:
  spells:
    one: spell
    home: deck
    made_in_play: 2    # So many copies of each card can be made for each player.
    abilities: {live: field}
    fields:
      cost: {type: number, name: {en: cost, pl: koszt}}
      strength: {type: number, default: 0, name: {en: strength, pl: siła}}
      toughness: {type: number, default: 0, name: {en: toughness, pl: wytrzymałość}}
      effect: {type: effect, name: {en: effect, pl: efekt}}

spells:
  # Creatures
  imp:
    name: {en: Imp, pl: Chochlik}
    tags: [creature, token]
    made_in_play: 6
    cost: 0
    strength: 1
    toughness: 1
  boar: {name: {en: Boar, pl: Dzik}, tags: [creature], copies: 4, cost: 2, strength: 2, toughness: 2}
  captain:
    name: {en: Captain, pl: Kapitan}
    text: {en: Your other creatures have +1 power., pl: Twoje inne stwory mają +1 siły.}
    tags: [creature]
    copies: 2
    cost: 3
    strength: 1
    toughness: 3
    changes:
      power: value + 1 if card is not this
  giant:
    name: {en: Giant, pl: Olbrzym}
    text: {en: Costs 1 less for each of your creatures., pl: Kosztuje 1 mniej za każdego twojego stwora.}
    tags: [creature]
    copies: 2
    cost: 7
    strength: 5
    toughness: 5
    changes:
      price while in hand: value - count(field) if card is this
  ghost:
    name: {en: Ghost, pl: Duch}
    text:
      en: When another creature of yours dies, return this from your graveyard to your hand.
      pl: Gdy zginie inny twój stwór, weź tę kartę z cmentarza na rękę.
    tags: [creature]
    copies: 2
    cost: 2
    strength: 2
    toughness: 1
    when:
      died while in graveyard if card is not this: move this to hand

  # Spells for your own turn
  swarm:
    name: {en: Swarm, pl: Rój}
    text: {en: Create two imps., pl: Stwórz dwa chochliki.}
    copies: 3
    cost: 2
    effect: create 2 imp in field
  mirror:
    name: {en: Mirror, pl: Lustro}
    text: {en: Create a copy of any creature., pl: Stwórz kopię dowolnego stwora.}
    copies: 1
    cost: 4
    effect: |
      choose card from players.field to copy: create a copy of card in field
  echo:
    name: {en: Echo, pl: Echo}
    text: {en: Secretly copy a card in your hand., pl: Potajemnie skopiuj kartę z ręki.}
    copies: 1
    cost: 1
    effect: |
      choose card from hand to copy: create a copy of card in hand
  war_cry:
    name: {en: War Cry, pl: Okrzyk bojowy}
    text: {en: Your creatures have +1 power until end of turn., pl: Twoje stwory mają +1 siły do końca tury.}
    copies: 1
    cost: 1
    effect: grant war_cry to you
    changes:
      power until end of turn: value + 1

  # Tricks, which can also be cast in response
  surge:
    name: {en: Surge, pl: Zryw}
    text: {en: A creature of yours has +3 power until end of turn., pl: Twój stwór ma +3 siły do końca tury.}
    tags: [trick]
    copies: 2
    cost: 1
    effect: |
      choose target from field: grant surge to target
    changes:
      power until end of turn: value + 3 if card is this
  ward:
    name: {en: Ward, pl: Osłona}
    text: {en: A creature of yours cannot be wounded this turn., pl: Twojego stwora nie można zranić w tej turze.}
    tags: [trick]
    copies: 2
    cost: 1
    effect: |
      choose target from field: grant ward to target
    instead:
      anyone wound by until end of turn if card is this: do nothing
  spark:
    name: {en: Spark, pl: Iskra}
    text:
      en: Deal 2 to a creature of your rival's, or to your rival if there is none.
      pl: Zadaj 2 rany stworowi rywala, a jeśli go nie ma, rywalowi.
    tags: [trick]
    copies: 2
    cost: 1
    effect: |
      choose target from rival.field: wound target by 2
      else: strike rival for 2
  hush:
    name: {en: Hush, pl: Cisza}
    text: {en: The card that this answers goes to the graveyard unused., pl: "Karta, na którą odpowiadasz, trafia na cmentarz bez efektu."}
    tags: [trick]
    copies: 2
    cost: 2
    effect: |
      let card answered = top of pending
      move answered to answered.owner.graveyard if answered is not none
