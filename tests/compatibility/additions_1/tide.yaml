format: 1
game: tide
players: 2

counters:
  shells: {per: player}
  level: {}
  seen: {per_position: [level]}

catalogues:
  charms: {one: charm}
charms:
  net:
    changes:
      catch until your next turn: value + 2
  moon:
    changes:
      catch until end of game: value + 10

values:
  catch: 1

phases:
  turn:
    each: player
    repeat: 10
    actions:
      turn_tide: |
        level = 1 - level
        seen += 1
        declare a draw if seen is 3
      cast: grant net to you
      wish: grant moon to you

score:
  haul: shells + catch
