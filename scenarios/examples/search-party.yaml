title: Will the town turn out for a search party?
office: {size: 1, reputation: 13}
action:
  type: mforce.volunteers
  dn: 3
  attempts: 2 # ask again if it comes to nothing
expect: {success: 75.0%} # 4 to 13 on a d20, in two tries
