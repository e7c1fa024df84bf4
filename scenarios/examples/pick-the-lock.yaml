title: Can an expert pick the lock against a hard BAD?
group: [{name: Vic, traits: {lockpicking: 16}}] # any skill can be listed
action:
  type: gurps.roll
  skill: lockpicking
  bad: -4
expect: {success: 74.1%}
