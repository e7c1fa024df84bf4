mechanics:
  sets_and_runs:
    play: |
      dice = 10d10
      alike = max(sets(dice)) >= 3
      in_a_row = straight(dice) >= 4
    results:
      alike: three dice match
      in_a_row: four faces run
action: sets_and_runs
expect:
  alike: 0.60418864
  in_a_row: 0.52299164
