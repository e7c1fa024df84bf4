# The opponent rolls 7 dice once, and then 4.
group:
  - {name: Ann, pool: 6}
steps:
  - {name: s, repeat: 3, action: {type: hunter.roll, opponent: {pool: 4, effort: spend, willpower: 1}}}
expect: {no_step_fails: 0.181269}
