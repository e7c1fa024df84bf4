mechanics:
  push:
    play: |
      dice = 5d6
      pushed = none(dice == 6)
      if pushed {
        dice = [keep(dice == 1), (count(dice != 1))d6]
      }
      at_a_price = pushed && any(dice == 6) && any(dice == 1)
    results:
      at_a_price: the push works and hurts
action: push
expect:
  at_a_price: 0.16980072
