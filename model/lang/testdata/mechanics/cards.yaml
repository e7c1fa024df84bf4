mechanics:
  cards:
    play: |
      hand = sets(deal(5, deck(1..13, 4)))
      full_house = max(hand) == 3 && min(hand) == 2
    results:
      full_house: it is a full house
action: cards
expect:
  full_house: 0.00144058
