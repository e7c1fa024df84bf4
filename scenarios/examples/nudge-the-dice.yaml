title: Do two points of luck lift four of six dice to a 5?
mechanics:
  nudge:
    inputs: {luck: 2, needed: {default: 4, range: 1..6}}
    play: |
      # A point lifts a die by 1, so the highest dice are the cheapest to lift.
      price = 0
      for die in highest(6d6, needed) {
        price += 5 - min(die, 5)
      }
      made_it = price <= luck
    results:
      made_it: enough dice reach 5
action: nudge
trials: 60_000
expect: {made_it: 37.834362%}
