title: Can the office raise a posse in two tries?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.posse
  max_rolls: 2 # an hour apart
expect: {arrives: 87.75%}
