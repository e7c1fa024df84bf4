# Every kill that comes up is of a new kind.
group:
  - {name: Ann, pool: 5}
action: {type: hunter.chronicle, sessions: 20, events: [{event: first_monster_kill, chance: 0.3}]}
expect: {Ann.vigilant: 0.724309}
