# After a chronicle Ann is rested, so the last Corral has the odds of a fresh one.
group:
  - {name: Ann, pool: 6, role: primary, willpower: 1}
  - {name: Bo, pool: 5, role: keep_in_sight}
  - {name: Cy, pool: 5, role: herd}
steps:
  - {name: then, action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5, speed: 10}}}
  - {name: years, action: {type: hunter.chronicle, sessions: 20, events: [{level: high, chance: 0.01}]}}
  - {name: now, action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5, speed: 10}}}
expect: {now.success: 0.817018}
