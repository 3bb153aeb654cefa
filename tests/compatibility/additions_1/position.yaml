format: 1
phase: day
shared: {cart: [rope]}
players:
  - {shelter: [hatchet], pack: [{kind: rope, told: 1}, axe]}
  - {shelter: [axe]}
  - {}
  - {}
