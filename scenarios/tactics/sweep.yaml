name: Sweep
primary: wits + composure
opposed_by: wits + stealth + potency
roles:
  block_exits: {roll: [strength + athletics, dexterity + larceny], min: 1, max: 5}
  search: {roll: wits + investigation or survival, max: 5}
source: The pools of this Tactic come from a community transcription, not checked against the book.
