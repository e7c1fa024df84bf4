title: Does the crew cross the rooftops if one good die is enough?
mechanics:
  one_for_all:
    member: {rating: 1}
    play: |
      for thief in group {
        # With no rating, it is the worse of two dice.
        thief.die = thief.rating == 0 ? min(2d6) : max((thief.rating)d6)
      }
      across = any(group.die >= 4)
      strain = count(group.die < 4)
    results:
      across: the crew gets across
      strain: strain from those who lag
group:
  - {name: Vesper, rating: 2}
  - {name: Moth, rating: 1}
  - {name: Novice, rating: 0, count: 2}
action: one_for_all
trials: 500_000
expect: {across: 92.96875%, strain.mean: 2.250}
