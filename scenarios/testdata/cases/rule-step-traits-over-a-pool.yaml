# Two dice, not nine.
group:
  - {name: Ann, pool: 9}
steps:
  - {name: s, group: [{name: Ann, traits: {wits: 1, brawl: 1}}], action: {type: hunter.roll, roll: wits + brawl}}
expect: {s.success: 0.510000}
