mechanics:
  roll_and_keep:
    play: |
      enough = sum(highest(10d10!!, 5)) >= 40
    results:
      enough: the five reach 40
action: roll_and_keep
expect:
  enough: 0.65281636
