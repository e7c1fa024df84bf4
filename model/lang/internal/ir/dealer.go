package ir

import (
	"math/bits"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/sim/dice"
)

// A dealer deals from a deck that is written as a count for each face. It takes the cards straight out of
// the deck's words, so a pile that is dealt down is not unpacked and packed again in every round.
type dealer struct {
	source *source
	format format
	// deck has the words before the deal, and left those after it.
	deck, left []*column
	// mostAlike is the highest count of any face in the batch, or 0 if the words must be unpacked after all.
	mostAlike int

	// The rest is working space.
	words   [maxWords]int
	undealt []dice.Run
}

// dealerOf returns the dealer of a pool, or nil unless that is cards from a deck that suits one.
func (p *player) dealerOf(cards *Pool) *dealer {
	if cards.kind != rolled || cards.source.deck == nil {
		return nil
	}
	for _, d := range p.dealers {
		if d.source == cards.source {
			return d
		}
	}
	deck := cards.source.deck
	d := &dealer{source: cards.source, format: formatOf(deck.Extent)}
	if d.format.faces == 0 {
		return nil
	}
	for _, word := range p.wordsOf(deck, d.format) {
		d.deck = append(d.deck, p.columnOf(word))
		d.left = append(d.left, &column{})
	}
	if len(d.deck) == 0 {
		return nil
	}
	p.dealers = append(p.dealers, d)
	return d
}

// wordsOf returns the words of a deck that is stored, or is the same in every trial. For any other it returns none.
func (p *player) wordsOf(deck *Pool, f format) []*Expr {
	if deck.kind == stored {
		return deck.values
	}
	if len(readsOf(deck.values...)) > 0 {
		return nil
	}
	packed := make([]int, f.words)
	p.fail(f.pack(packed, p.handOf(deck).runs))
	words := make([]*Expr, len(packed))
	for i, word := range packed {
		words[i] = Number(float64(word))
	}
	return words
}

// dealerLeaving returns the dealer whose deck, less the cards that it deals, is a pool, or else nil.
func (p *player) dealerLeaving(pool *Pool) *dealer {
	if pool.kind != without {
		return nil
	}
	d := p.dealerOf(pool.of[1])
	if d == nil || !d.source.deck.equals(pool.of[0]) {
		return nil
	}
	return d
}

// begin makes ready for a batch of so many trials.
func (d *dealer) begin(size int) {
	d.mostAlike = 1
	hasLongCount := false
	for i, left := range d.left {
		left.values = append(left.values[:0], d.deck[i].values[:size]...)
		// The digits after one for each face are those of counts over 7.
		firstDigits := min(max(d.format.faces-i*wordDigits, 0), wordDigits)
		all := 0
		for _, word := range left.values {
			all |= word
			for hasDigitOver(word, d.mostAlike) {
				d.mostAlike++
			}
		}
		hasLongCount = hasLongCount || all>>(firstDigits*digitBits) != 0
	}
	if hasLongCount || d.mostAlike*d.format.faces > MaxDice {
		d.mostAlike = 0
	}
}

// hasDigitOver reports whether any octal digit of a word is over n. It adds 7-n to every other digit at once,
// and looks for a carry.
func hasDigitOver(word, n int) bool {
	const ones = 0o01_01_01_01_01_01_01_01
	even := word & (ones * digitMask)
	odd := word >> digitBits & (ones * digitMask)
	more := ones * (digitMask - n)
	return ((even+more)|(odd+more))&(ones<<digitBits) != 0
}

// deal appends so many of a trial's cards, or all that it has.
func (d *dealer) deal(runs []dice.Run, trial, count int, random *prng.SplitMix64) ([]dice.Run, error) {
	if d.mostAlike == 0 {
		return d.dealUnpacked(runs, trial, count, random)
	}
	own := *random // which can stay in a register
	faces, mostAlike := uint64(d.format.faces), uint64(d.mostAlike)
	for count > 0 {
		// A random copy of a random face is a fair card if the deck has it. If not, another is tried.
		digit, rest := bits.Mul64(own.Uint64(), faces)
		nth, _ := bits.Mul64(rest, mostAlike)
		word := &d.left[digit/wordDigits].values[trial]
		shift := digit % wordDigits * digitBits
		if int(nth) < *word>>shift&digitMask {
			*word -= 1 << shift
			runs = append(runs, dice.Run{Face: d.format.high - int(digit), Count: 1})
			count--
		} else if *word == 0 && d.isEmpty(trial) {
			break
		}
	}
	*random = own
	return runs, nil
}

func (d *dealer) isEmpty(trial int) bool {
	for _, left := range d.left {
		if left.values[trial] != 0 {
			return false
		}
	}
	return true
}

func (d *dealer) dealUnpacked(runs []dice.Run, trial, count int, random *prng.SplitMix64) ([]dice.Run, error) {
	words := d.words[:len(d.left)]
	for i, left := range d.left {
		words[i] = left.values[trial]
	}
	d.undealt = d.format.unpack(d.undealt, words)
	runs, err := d.source.deal(runs, d.undealt, count, random)
	if err != nil {
		return runs, err
	}
	err = d.format.pack(words, d.undealt)
	for i, left := range d.left {
		left.values[trial] = words[i]
	}
	return runs, err
}

// deal takes cards out of an unpacked deck, and appends them.
func (s *source) deal(runs, deck []dice.Run, count int, random *prng.SplitMix64) ([]dice.Run, error) {
	if s.deck.Most > MaxDice && dice.Size(deck) > MaxDice {
		return runs, s.blame(tooManyDice(dice.Size(deck)))
	}
	return dice.Deal(runs, deck, min(count, MaxDice), random), nil
}
