mechanics:
  countdown:
    play: |
      left = 6
      turns = 0
      while left > 0 {
        left -= count((left)d6 == 6)
        turns += 1
      }
    results:
      turns: turns until none is left
action: countdown
expect:
  turns.mean: 13.93779670
