title: How often does a second try bring both a 6 and a wound?
mechanics:
  try_again:
    inputs: {dice: 5}
    play: |
      first = (dice)d6
      costly_win = false
      if none(first == 6) {
        # The 1s stay on the table, and any 1 now wounds.
        stuck = count(first == 1)
        second = (dice - stuck)d6
        costly_win = any(second == 6) && stuck + count(second == 1) > 0
      }
    results:
      costly_win: a second try succeeds and wounds
action: try_again
expect: {costly_win: 16.980072%}
