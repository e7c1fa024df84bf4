mechanics:
  cancelling:
    play: |
      six = max(without(6d6, 4d6)) == 6
    results:
      six: a 6 is left
action: cancelling
expect:
  six: 0.42964394
