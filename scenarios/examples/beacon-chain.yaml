title: Does the warning pass along all five beacons?
mechanics:
  hand_on:
    member: {dice: 3}
    play: |
      # Each keeper's hits are extra dice for the next. With none, the chain is broken.
      blaze = 0
      unbroken = true
      for keeper in group {
        if unbroken {
          blaze = count((blaze + keeper.dice)d6 >= 5)
          unbroken = blaze >= 1
        }
      }
    results:
      unbroken: the last beacon is lit
      blaze: hits at the last beacon
group:
  - {name: Coast, dice: 4}
  - {name: Marsh, dice: 2}
  - {name: Ridge}
  - {name: Pass, dice: 2}
  - {name: Citadel, dice: 5}
action: hand_on
expect: {unbroken: 37.065232%, blaze.mean: 0.883290}
