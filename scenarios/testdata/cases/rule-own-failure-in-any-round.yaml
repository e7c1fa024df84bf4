# Five rounds at 70% each.
steps:
  - {name: climb, action: {type: dice, roll: 1d10}, repeat: 5, outcomes: {failed: total <= 3}}
expect: {no_step_fails: 0.168070}
