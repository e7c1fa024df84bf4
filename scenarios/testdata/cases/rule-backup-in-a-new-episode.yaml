# Each episode has its own first call, at 14 or less: 4 times 0.7.
office: {size: 2, manpower: 12, resources: 12}
steps:
  - {name: call, begin: episode, repeat: 4, action: mforce.backup}
expect: {call.sum.first_roll.mean: 2.800000}
