name: Monster Lore
primary: intelligence + occult
contested: no
roles:
  ask_around: {roll: presence or manipulation + socialize, max: 3}
  research: {roll: resolve + academics or investigation or computer, min: 1, max: 3}
  lean_on_sources: {roll: strength or presence + intimidation or streetwise, max: 2}
source: The pools of this Tactic come from a community transcription, not checked against the book.
