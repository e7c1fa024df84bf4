title: Does the wizard go down in six attacks, with the knight on guard?
group:
  - {name: Wizard, level: 5, ac: 8, hp: 9}
  - {name: Knight, level: 6, ac: 2, hp: 22}
action:
  type: legendaria.take_hit
  attacks: 6
  thac0: 16
  damage: 1d8+1
  target: Wizard
  guard: Knight # takes a hit while he has more hit points left
trials: 1_000_000
expect: {Wizard.down: 5%..40%}
