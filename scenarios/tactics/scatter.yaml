name: Scatter
primary: wits + composure
opposed_by: wits + composure + potency
roles:
  slip_away: {roll: dexterity + stealth, min: 1, max: 5}
  distract: {roll: presence + expression or intimidation, min: 1, max: 1}
source: The pools of this Tactic come from a community transcription, not checked against the book.
