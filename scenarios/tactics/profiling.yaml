name: Profiling
primary: intelligence + investigation
requires: {investigation: 2, empathy: 2}
opposed_by: wits + subterfuge or investigation + potency
roles:
  interview: {roll: presence or manipulation + persuasion, max: 2, requires: {skill: 2}}
  search_records: {roll: intelligence + computer, max: 2, requires: {skill: 2}}
  observe: {roll: wits + stealth or expression, max: 1, requires: {skill: 2}}
  research: {roll: intelligence + academics or occult, min: 1, max: 3, requires: {skill: 2}}
source: The pools of this Tactic come from a community transcription, not checked against the book.
