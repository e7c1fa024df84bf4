title: Will three days of the tipline turn anything up?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.tipline
  days: 3 # a Reputation roll for each
expect: {useful_tip: 90.9%, tips.mean: 16.5}
