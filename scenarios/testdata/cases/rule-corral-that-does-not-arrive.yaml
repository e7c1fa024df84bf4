# Four turns must be won for the step to go well.
group:
  - {name: Ann, pool: 6, role: primary}
  - {name: Bo, pool: 4, role: keep_in_sight}
  - {name: Cy, pool: 4, role: herd}
steps:
  - {name: drive, action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5, speed: 10}, distance: 40}}
expect: {no_step_fails: 0.394910}
