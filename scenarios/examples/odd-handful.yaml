title: Do the top two of five unlike dice make 15, when 1s cannot be used?
mechanics:
  top_two:
    inputs: {difficulty: 15}
    play: |
      usable = keep([d6, 2d8, d10, d12] != 1)
      beaten = sum(highest(usable, 2)) >= difficulty
    results:
      beaten: the top two meet the difficulty
action: top_two
trials: 500_000
expect: {beaten: 53.452691%}
