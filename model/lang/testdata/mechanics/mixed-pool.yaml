mechanics:
  mixed_pool:
    play: |
      enough = sum(highest(drop([d12, d10, 2d8, d6] == 1), 2)) >= 15
    results:
      enough: the two reach 15
action: mixed_pool
expect:
  enough: 0.53452691
