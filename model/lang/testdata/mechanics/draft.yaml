mechanics:
  draft:
    play: |
      scores = roll(24, 4d6kh3)
      eighth = scores[8]
    results:
      eighth: the eighth highest score
action: draft
expect:
  eighth.mean: 13.79877089
