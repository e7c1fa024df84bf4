mechanics:
  best_helper:
    inputs: {monster: 8}
    member: {pool: 5}
    play: |
      for h in helpers {
        h.successes = count((h.pool)d10! >= 8)
      }
      ours = count((leader.pool + max(helpers.successes))d10! >= 8)
      success = ours > 0 && ours >= count((monster)d10! >= 8)
    results:
      success: the hunters win
group:
  - {name: Ann, pool: 6}
  - {name: Bo, pool: 4}
  - {name: Cy, pool: 4}
  - {name: Di, pool: 3}
action: {type: best_helper, monster: 9}
expect:
  success: 0.53425708
