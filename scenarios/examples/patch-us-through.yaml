title: Will headquarters patch the radios to a phone?
group:
  - {name: Vic, traits: {rank: 2}}
  - {name: Ada, traits: {rank: 1}}
action:
  type: gurps.patch
  by: assistance # or gadgeteer
  earlier_requests: 1
expect: {success: 62.5%} # 7 + 5 − 1 or less on 3d6
