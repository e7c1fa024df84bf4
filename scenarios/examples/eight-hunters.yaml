title: Eight hunters and room for five, so what are their odds?
# Try: teamodds best eight-hunters --willpower 3
group:
  - {name: Mara, traits: {stamina: 3, wits: 2, firearms: 3, brawl: 1}}
  - {name: Jo, traits: {stamina: 2, wits: 3, brawl: 2, weaponry: 1, athletics: 2}}
  - {name: Sam, traits: {stamina: 2, wits: 2, science: 3}}
  - {name: Lee, traits: {stamina: 3, wits: 2, athletics: 1}}
  - {name: Ines, traits: {stamina: 4, wits: 3, athletics: 3, survival: 3}}
  - {name: Kofi, traits: {stamina: 2, wits: 4, weaponry: 3, science: 1}, role: none} # none stays out
  - {name: Noor, traits: {stamina: 3, wits: 3, firearms: 2, survival: 2, brawl: 3}, role: none}
  - {name: Theo, traits: {stamina: 1, wits: 3, science: 4, firearms: 1}, role: none}
action:
  type: hunter.tactic
  tactic: controlled_immolation
  opponent: {pool: 12, health: 9}
expect: {success: 40%..70%}
