# A monster of no stated kind is a new one, and the second vampire is not.
group:
  - {name: Ann, pool: 4}
steps:
  - {name: one, action: {type: hunter.breaking_point, event: first_monster_kill, kind: vampire}}
  - {name: two, action: {type: hunter.breaking_point, event: first_monster_kill}}
  - {name: three, action: {type: hunter.breaking_point, event: first_monster_kill, kind: vampire}}
expect: {two.anyone_loses: 0.343000, three.anyone_loses: 0.000000}
