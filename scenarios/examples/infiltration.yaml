title: Does the squad get in, do the job and get out unseen?
group:
  - {name: Vic, traits: {dx: 13, iq: 11, stealth: 15, observation: 13}, luck: yes}
  - {name: Ada, traits: {dx: 11, iq: 14, stealth: 12, communications: 15, lockpicking: 14}}
  - {name: Bo, traits: {dx: 12, iq: 10, communications: 11}}
steps: # Luck, the network and a phone that is about to ring carry over
  - name: scout
    action: {type: gurps.observation, use_luck: no} # Vic saves it
  - name: sneak
    adjust: [{if: scout.notices, modifier: 2}] # they know the guards' rounds
    action: {type: gurps.stealth, watchers: [{hearing: 11, count: 2}]}
  - name: radio
    if: sneak.unnoticed
    action: {type: gurps.network, phone_betrays: yes}
  - name: safe
    if: sneak.unnoticed
    action: {type: gurps.roll, skill: lockpicking, actor: Ada, bad: -3}
    repeat: 3
    until: safe.success
  - name: escape
    if: safe.success
    adjust: [{if: network_down, modifier: -2}, {if: safe.times > 1, modifier: -1}]
    action: {type: gurps.stealth, watchers: [{hearing: 11}]}
outcomes:
  clean_job: {value: escape.unnoticed, label: the squad gets out unseen with the goods}
  got_the_goods: {value: safe.success, label: the safe is opened}
trials: 300_000
expect: {clean_job: 45%..75%}
