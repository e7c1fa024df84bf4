title: What are the cell's odds tonight?
# Try: teamodds sheet whole-party --html tonight.html
group:
  - name: Mara
    traits: {intelligence: 2, wits: 2, resolve: 2, strength: 3, dexterity: 3, stamina: 3, presence: 2,
      manipulation: 1, composure: 3, athletics: 2, firearms: 3, survival: 2, intimidation: 2}
    weapon: {kind: firearm, damage: 2}
  - name: Jo
    traits: {intelligence: 2, wits: 3, resolve: 2, strength: 3, dexterity: 2, stamina: 2, presence: 2,
      manipulation: 3, composure: 2, brawl: 2, weaponry: 3, subterfuge: 2, streetwise: 2}
    weapon: {kind: melee, damage: 1}
  - name: Sam
    traits: {intelligence: 4, wits: 2, resolve: 3, strength: 1, dexterity: 2, stamina: 2, presence: 2,
      manipulation: 2, composure: 3, science: 3, occult: 2, academics: 2, investigation: 2}
  - name: Lee
    traits: {intelligence: 2, wits: 2, resolve: 2, strength: 2, dexterity: 3, stamina: 4, presence: 3,
      manipulation: 2, composure: 2, athletics: 3, medicine: 2, empathy: 2, expression: 2}
action:
  type: hunter.tactic
  tactic: controlled_immolation
  opponent: {name: ghoul, pool: 9, health: 14, armor: 3, traits: {defense: 4}, weapon: {kind: brawl, damage: 3}}
expect: {success: 50%..80%}
