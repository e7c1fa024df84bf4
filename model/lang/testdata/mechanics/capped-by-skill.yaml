mechanics:
  capped_by_skill:
    inputs: {needed: 4}
    member: {pool: 4, skill: 4}
    play: |
      extra = 0
      for h in helpers {
        extra += count((h.pool)d6 >= 5)
      }
      success = count((leader.pool + min(extra, leader.skill))d6 >= 5) >= needed
    results:
      success: the leader gets the hits needed
group:
  - {name: Ann, pool: 8}
  - {name: Bo, pool: 4}
  - {name: Cy, pool: 4}
  - {name: Di, pool: 4}
action: capped_by_skill
expect:
  success: 0.55436464
