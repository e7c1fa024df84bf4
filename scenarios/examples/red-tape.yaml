title: Does red tape hold things up this time?
office:
  gimmicks: {good_lawyer: 12}
  weaknesses: {red_tape: 9} # each has its own Number
action:
  type: mforce.trait
  name: red_tape
expect: {takes_effect: 45.0%}
