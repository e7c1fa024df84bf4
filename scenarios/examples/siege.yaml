title: Can the team hold the farmhouse until backup comes?
office: {size: 1, manpower: 10}
steps:
  - name: call
    action: {type: mforce.backup, max_rolls: 3, base_minutes: 60, unit_minutes: 2}
  - name: wave # one attack every half hour of waiting
    action: {type: dice, roll: 2d6kl1} # its damage to the barricade
    repeat: 6
    outcomes: {failed: wave.sum.total >= 9} # the barricade gives way
    until: wave.failed || wave.times * 30 >= minutes_elapsed
  - name: more_help
    if: call.arrives && agents_on_scene < 4
    action: {type: mforce.backup} # the office's one extra roll
outcomes:
  relieved: {value: call.arrives && !wave.failed, label: the barricade holds until backup comes}
  relieved_in_force: {value: relieved && agents_on_scene >= 4, label: four or more agents come in time}
trials: 500_000
expect: {relieved: 50%..90%}
