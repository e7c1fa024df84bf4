name: Capture
primary: dexterity + survival or crafts
opposed_by: dexterity or strength + athletics or brawl + potency
roles:
  cut_off: {roll: wits + athletics, min: 1, max: 3}
  hold: {roll: strength + brawl, min: 1, max: 3}
source: The pools of this Tactic come from a community transcription, not checked against the book.
