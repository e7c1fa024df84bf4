title: Can one hunter crack the safe before dawn?
group:
  - {name: Jo, traits: {dexterity: 3, larceny: 2}, specialties: [Larceny (Safes)]}
action:
  type: hunter.roll
  roll: dexterity + larceny
  modifier: -1 # poor tools
  extended: {target: 10} # a roll for each dot, and one for the Specialty
trials: 1_000_000
expect: {success: 45%..65%}
