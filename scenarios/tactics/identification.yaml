name: Identification
primary: intelligence + occult
requires: {occult: 2}
opposed_by: manipulation + subterfuge + potency
roles:
  investigate: {roll: wits + investigation, max: 3}
  shadow: {roll: wits + stealth, max: 1}
  consult_lore: {roll: wits + occult, max: 3}
at_least_one_of: [investigate, shadow]
source: The pools of this Tactic come from a community transcription, not checked against the book.
