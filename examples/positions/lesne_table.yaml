# A small finished table. Score it with: zasady score lesne examples/positions/lesne_table.yaml
# A card's symbol is needed only where a roe deer counts it.
format: 1
game: lesne
players:
  - cave: 3
    forest:
      - kind: linden
        top: Tawny Owl
        left: 2 European Hare
        right: Red Fox
      - kind: beech
        top: Chaffinch
        bottom: Fireflies
      - kind: sapling
        top: Purple Emperor
        bottom: Fireflies

  - forest:
      - kind: dąb szypułkowy
        góra: wiewiórka pospolita (dąb szypułkowy)
        lewo: sarna europejska (lipa)
        prawo: ryś euroazjatycki (lipa)
      - 2 lipa
      - 3 kasztanowiec
