name: Called Shot
primary: [strength + weaponry, dexterity + firearms]
resisted_by: defense
roles:
  distract: {roll: manipulation + persuasion or subterfuge, min: 1, max: 2}
  hold: {roll: strength + brawl, min: 1, max: 2}
source: The pools of this Tactic come from a community transcription, not checked against the book.
