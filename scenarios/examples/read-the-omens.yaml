title: How often do ten dice show a triple?
mechanics:
  omens:
    inputs: {dice: 10}
    play: |
      cast = (dice)d10
      triple = any(sets(cast) >= 3)
      ladder = straight(cast) > 3
    results:
      triple: some face comes up three times or more
      ladder: four faces in a row come up
action: omens
trials: 300_000
expect: {triple: 60.418864%, ladder: 52.299164%}
