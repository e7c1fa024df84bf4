mechanics:
  relay:
    member: {pool: 3}
    play: |
      carried = 0
      success = true
      for m in group {
        if success {
          carried = count((m.pool + carried)d6 >= 5)
          success = carried > 0
        }
      }
    results:
      success: the baton gets home
      carried: successes at the end
group:
  - {name: Ann, pool: 4}
  - {name: Bo, pool: 2}
  - {name: Cy, pool: 3}
  - {name: Di, pool: 2}
  - {name: Ed, pool: 5}
action: relay
expect:
  success: 0.37065232
  carried.mean: 0.88328993
