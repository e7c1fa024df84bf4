title: Does the warning get through the jamming?
group: # in marching order: the first is on point
  - {name: Vic, traits: {dx: 13, iq: 11, stealth: 15, holdout: 13, shadowing: 14, driving: 12, camouflage: 12, soldier: 12}}
  - {name: Ada, traits: {dx: 11, iq: 14, stealth: 12, communications: 15, tactics: 13}}
  - {name: Bo, traits: {dx: 12, iq: 10, soldier: 13}}
action:
  type: gurps.message
  actor: Ada
  jamming: yes
  bad: -3 # counts only under jamming
expect: {delivered: 74.1%} # 12 or less on 3d6
