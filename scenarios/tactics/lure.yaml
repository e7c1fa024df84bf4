name: Lure
primary: wits + composure
someone_requires: {occult: 2}
opposed_by: wits + composure + potency
roles:
  bait: {roll: presence + persuasion or subterfuge, min: 1, max: 1}
  lay_trail: {roll: manipulation + occult or streetwise, min: 1, max: 2}
  rig_site: {roll: dexterity + larceny, max: 2}
source: The pools of this Tactic come from a community transcription, not checked against the book.
