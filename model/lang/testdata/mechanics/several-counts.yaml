mechanics:
  several_counts:
    play: |
      plain = 5d10
      marked = 2d10
      tens = count([plain, marked] == 10)
      successes = count([plain, marked] >= 6) + tens // 2 * 2
      messy = successes >= 4 && tens >= 2 && any(marked == 10)
    results:
      messy: it is a messy win
      successes: successes
action: several_counts
expect:
  messy: 0.08371180
  successes.mean: 3.80485760
