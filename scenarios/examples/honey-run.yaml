title: Can a tiny office find a thousand gallons of honey?
office: {size: 1/2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.resource
  dn: 8 # the roll must be over this, and at most Resources
  base_minutes: 180
  unit_minutes: 5
expect: {success: 15.0%, minutes.mean: 174.75}
