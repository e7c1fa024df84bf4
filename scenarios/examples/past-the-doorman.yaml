title: Do the guns under the coat get past the doorman?
group: # in marching order: the first is on point
  - {name: Vic, traits: {dx: 13, iq: 11, stealth: 15, holdout: 13, shadowing: 14, driving: 12, camouflage: 12, soldier: 12}}
  - {name: Ada, traits: {dx: 11, iq: 14, stealth: 12, communications: 15, tactics: 13}}
  - {name: Bo, traits: {dx: 12, iq: 10, soldier: 13}}
action:
  type: gurps.holdout
  long_coat: yes
  items: [{bulk: -4}, {bulk: -2}, {dr: 8, flexible: yes}] # the bulkiest counts in full
  watchers: [{search: 12}]
expect: {unnoticed: 36.3%}
