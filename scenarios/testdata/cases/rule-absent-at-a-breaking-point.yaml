# Only Ann rolls, with two dice: 0.7 squared.
group:
  - {name: Ann, pool: 4}
  - {name: Bo, pool: 3, role: none}
action: {type: hunter.breaking_point, level: low}
expect: {anyone_loses: 0.490000}
