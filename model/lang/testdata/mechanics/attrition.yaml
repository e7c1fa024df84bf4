mechanics:
  attrition:
    inputs: {ours: 4, theirs: 3}
    play: |
      us = ours
      them = theirs
      while us > 0 && them > 0 {
        a = (us)d6
        b = (them)d6
        us -= wins(b, a)
        them -= wins(a, b)
      }
      won = us > 0
    results:
      won: we have dice left
action: attrition
expect:
  won: 0.76537611
