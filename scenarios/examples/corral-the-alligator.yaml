title: Can they drive the alligator 25 yards into the trap?
group:
  - {name: Lead, role: primary, pool: 7}
  - {name: Eye, role: keep_in_sight, pool: 5}
  - {name: Herder, role: herd, pool: 4, count: 3}
action:
  type: hunter.tactic
  tactic: corral
  distance: 25 # at Speed 10, three turns must be won in a row
  opponent: {name: alligator, pool: 8, speed: 10}
expect: {success: 78.8%, arrives: 49.0%}
