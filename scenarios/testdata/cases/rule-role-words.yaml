# Bo leads, Ann helps and Cy takes no part.
group:
  - {name: Ann, pool: 2}
  - {name: Bo, pool: 8, role: leader}
  - {name: Cy, pool: 6, role: absent}
action: {type: hunter.teamwork, opponent: {pool: 8}}
expect: {success: 0.625481}
