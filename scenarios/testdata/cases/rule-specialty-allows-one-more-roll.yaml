# Seven rolls of seven dice.
group:
  - {name: Ann, traits: {wits: 2, crafts: 4}, specialties: [crafts]}
action: {type: hunter.roll, roll: wits + crafts, extended: {target: 15}}
expect: {success: 0.674757}
