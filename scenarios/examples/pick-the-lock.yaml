title: What does a hard BAD do to an expert?
group: [{name: Vic, traits: {lockpicking: 16}}] # any skill can be listed
action:
  type: gurps.roll
  skill: lockpicking
  bad: -4
expect: {success: 74.1%}
