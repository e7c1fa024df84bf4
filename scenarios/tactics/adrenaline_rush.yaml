name: Adrenaline Rush
primary: presence + expression
contested: no
roles:
  recall_lore: {roll: resolve + occult, max: 6}
  encourage: {roll: resolve + empathy, max: 6}
at_least_one_of: [recall_lore, encourage]
source: The pools of this Tactic come from a community transcription, not checked against the book.
