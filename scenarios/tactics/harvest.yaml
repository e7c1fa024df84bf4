name: Harvest
primary: dexterity + medicine
someone_requires: {occult: 2, occult_specialty: 1}
opposed_by: strength + athletics or brawl + potency
roles:
  hold: {roll: strength + brawl, min: 1, max: 3}
  advise: {roll: intelligence + occult, min: 1, max: 2}
source: The pools of this Tactic come from a community transcription, not checked against the book.
