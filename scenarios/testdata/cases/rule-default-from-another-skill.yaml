# Survival 15 gives Camouflage 13.
group:
  - {name: Vic, traits: {survival: 15}}
action: {type: gurps.camouflage, watchers: [{vision: 10, search: 10}]}
expect: {unnoticed: 0.794153}
