# Stealth 16 gives Shadowing 12.
group:
  - {name: Vic, traits: {stealth: 16}}
action: {type: gurps.tailing, quarry: {vision: 10}}
expect: {follows: 0.636896}
