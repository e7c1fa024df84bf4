title: Will the fundraiser pay for a new van?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.fundraiser
  goal: 5000 # dollars
  dn: 8
expect: {flop: 45.0%, raised.mean: 6039.65}
