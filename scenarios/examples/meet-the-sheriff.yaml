title: Does the sheriff think well of the office?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.reaction
  modifier: 0 # a penalty away from home
expect: {positive: 20.0%, grudge: 45.0%}
