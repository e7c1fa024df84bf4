title: Can a fast talker bluff a stubborn guard?
group: [{name: Ada, traits: {fast_talk: 13, acting: 12}}]
action:
  type: gurps.contest
  skill: fast_talk
  complementary: acting # rolled first, for +2 to −2
  opponent: {level: 12}
expect: {win: 55%..65%}
