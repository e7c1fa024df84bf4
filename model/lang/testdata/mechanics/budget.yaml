mechanics:
  budget:
    play: |
      points = 2
      successes = 0
      for face in 6d6 {
        cost = max(0, 5 - face)
        if cost <= points {
          points -= cost
          successes += 1
        }
      }
      enough = successes >= 4
    results:
      enough: four dice succeed
action: budget
expect:
  enough: 0.37834362
