title: Can an escaped prisoner find a phone in three minutes?
group: [{name: Bo, traits: {iq: 10, urban_survival: 10}}]
action:
  type: gurps.payphone
  minutes: 3 # a roll for each
expect: {found: 87.5%} # three tries at even odds
