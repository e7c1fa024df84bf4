# The figure is from The Alexandrian's essay on group actions.
steps:
  - name: sneak
    action: {type: dice, roll: 1d10}
    outcomes: {quiet: sneak.total <= 7}
    repeat: 5
outcomes: {all_quiet: sneak.sum.quiet == 5}
expect: {all_quiet: 17%}
