title: When do more helpers bring more failure?
group:
  - {name: Lead, pool: 5}
  - {name: Helper, pool: 0, count: 2} # a pool of 0 is a chance die
action:
  type: hunter.teamwork
sweep:
  group.Helper.count: 0..6
  group.Helper.pool: [0, 1, 3]
trials: 200_000
expect: {success: 50%..100%}
