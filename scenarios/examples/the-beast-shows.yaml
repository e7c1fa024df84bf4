title: How often does a hungry vampire win in a way that shows the beast?
mechanics:
  hungry_roll:
    inputs: {calm: 5, hunger: 2, difficulty: 4}
    play: |
      black = (calm)d10
      red = (hunger)d10
      red_tens = count(red == 10)
      pairs = (count(black == 10) + red_tens) // 2
      # A pair of 10s is worth two more.
      hits = count(black >= 6) + count(red >= 6) + 2 * pairs
      beast = hits >= difficulty && pairs > 0 && red_tens > 0
    results:
      beast: the roll wins with a pair of 10s, and a red die shows a 10
      hits: hits
action: hungry_roll
trials: 500_000
expect: {beast: 8.371180%, hits.mean: 3.804858}
