# Bo holds the monster and Cy the blaze, though Cy is the better at both.
group:
  - {name: Ann, pool: 5}
  - {name: Bo, traits: {wits: 1, brawl: 3, science: 0}}
  - {name: Cy, traits: {wits: 4, brawl: 5, science: 3}}
action: {type: hunter.tactic, tactic: controlled_immolation, turns: 1, opponent: {pool: 8}}
expect: {success: 0.618199}
