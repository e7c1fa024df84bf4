name: Freeing Mind
primary: manipulation + intimidation or subterfuge
opposed_by: composure + resolve + potency
roles:
  reach_out: {roll: presence + persuasion or empathy, min: 1, max: 2}
  restrain: {roll: wits + brawl or weaponry or intimidation, max: 3, no_dice: yes}
source: The pools of this Tactic come from a community transcription, not checked against the book.
