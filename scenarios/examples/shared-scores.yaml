title: What score is left for the eighth pick, when a table shares 24 rolls?
mechanics:
  share_out:
    inputs: {rolled: 24, pick: 8}
    play: |
      on_offer = roll(rolled, 4d6dl1)
      score = on_offer[pick]
    results:
      score: the score at that pick
action: share_out
trials: 300_000
expect: {score.mean: 13.798771}
