title: Does anyone fall in twenty games, with Touchstones or without?
group: # the same hunter three times over
  - {name: Alone, pool: 5, touchstones: 0}
  - {name: One, pool: 5, touchstones: 1}
  - {name: Two, pool: 5, touchstones: 2}
action:
  type: hunter.chronicle
  sessions: 20
  events: # each has its chance for each hunter in each game
    - {level: high, chance: 0.6}
    - {level: middling, chance: 0.3, circumstances: [self_defense]}
    - {level: low, chance: 0.2}
  buy_integrity: no # yes spends 10 Beats on a lost dot
trials: 50_000
expect: {One.integrity.mean: 5.42, One.vigilant: 84.2%}
