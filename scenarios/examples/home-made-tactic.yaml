title: Is my own Tactic a fair fight for three hunters?
group:
  - {name: Ann, role: primary, traits: {dexterity: 3, firearms: 1}}
  - {name: Ben, role: grapple, traits: {strength: 4, brawl: 3}}
  - {name: Cy, role: grapple, traits: {strength: 3}}
action:
  type: hunter.tactic
  tactic: # this can also be the path of a file that holds it
    name: Pin it down
    primary: dexterity + firearms
    requires: {firearms: 2} # each dot short is a die less
    opposed_by: strength + athletics + potency
    roles:
      grapple: {roll: strength + brawl, min: 1, max: 2, requires: {brawl: 2}}
  opponent: {traits: {strength: 3, athletics: 1, potency: 1}}
expect: {success: 57.2%}
