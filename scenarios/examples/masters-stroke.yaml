title: Does a master who keeps five of ten exploding dice reach 40?
mechanics:
  keep_some:
    inputs: {rolled: 10, kept: 5, target: 40}
    play: |
      dice = (rolled)d10!!
      strikes = sum(highest(dice, kept)) >= target
    results:
      strikes: the kept dice reach the target
action: keep_some
trials: 300_000
expect: {strikes: 65.281636%}
