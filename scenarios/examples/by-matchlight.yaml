title: Does the match stay lit through a climb and a jump?
group: [{name: Vic, traits: {dx: 14}, light: match}]
action:
  type: gurps.flame
  checks: 2 # each at DX − 4
expect: {stays_lit: 25.0%}
