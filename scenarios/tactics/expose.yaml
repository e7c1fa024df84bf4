name: Expose
primary: wits + presence or manipulation
opposed_by: manipulation + subterfuge + potency
roles:
  gather_proof: {roll: wits + investigation or stealth, min: 1, max: 4}
  spread_word: {roll: wits + socialize, min: 1, max: 3}
source: The pools of this Tactic come from a community transcription, not checked against the book.
