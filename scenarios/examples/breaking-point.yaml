title: They had to kill a man, so does anyone lose Integrity?
group: # everyone rolls Resolve + Composure
  - {name: Mara, traits: {resolve: 2, composure: 3}, touchstones: 2}
  - {name: Jo, traits: {resolve: 1, composure: 2}, touchstones: 0, integrity: 4}
  - {name: Sam, traits: {resolve: 3, composure: 3}, integrity: 3}
action:
  type: hunter.breaking_point
  level: middling # or name it, as in "event: killing_a_person"
  circumstances: [defending_others, self_defense]
expect: {anyone_loses: 37.0%}
