title: How often is a poker hand dealt as a full house?
mechanics:
  poker:
    play: |
      ranks = deal(5, deck(1..13, 4))
      alike = sets(ranks)
      full_house = alike[1] == 3 && alike[2] == 2
    results:
      full_house: the hand is three of one rank and two of another
action: poker
trials: 500_000
expect: {full_house: 0.144058%}
