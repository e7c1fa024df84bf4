title: Do most of the five travellers keep their feet in the ford?
mechanics:
  majority:
    inputs: {current: 13}
    member: {athletics: 0}
    play: |
      upright = 0
      for traveller in group {
        if d20 + traveller.athletics >= current {
          upright += 1
        }
      }
      crossed = upright >= size(group) - upright
    results:
      crossed: half or more keep their feet
      upright: travellers who keep their feet
group:
  - {name: Brand, athletics: 7}
  - {name: Isolde, athletics: 3}
  - {name: Pip, athletics: 2}
  - {name: Odo}
  - {name: Wren, athletics: -1}
action: majority
trials: 500_000
expect: {crossed: 51.80625%, upright.mean: 2.550}
