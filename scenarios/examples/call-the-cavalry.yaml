title: It is a war zone, so does the first call bring the cavalry?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.cavalry
  base_minutes: 30 # less the roll
expect: {agents.mean: 12.0}
