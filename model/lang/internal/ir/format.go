package ir

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Limits on a stored pool.
const (
	// maxWords bounds the variables that hold it. wordBits keeps each under [MaxValue].
	maxWords = 20
	wordBits = 48
	// maxStored bounds its items, which a loop could double in every round.
	maxStored = 100_000
)

var (
	errTooVaried = errors.New("a pool that is kept for later has too many different faces; the limit is about 55")

	errTooManyStored = fmt.Errorf("%w: a pool that is kept for later has at most %d", dice.ErrTooMany, maxStored)
)

// An Extent bounds a pool: it has at most Most items, each from Low to High.
type Extent struct{ Low, High, Most float64 }

// Union returns the least extent that holds a pool of either.
func (e Extent) Union(other Extent) Extent {
	switch {
	case e.Most <= 0:
		return other
	case other.Most <= 0:
		return e
	}
	return Extent{Low: min(e.Low, other.Low), High: max(e.High, other.High), Most: max(e.Most, other.Most)}
}

// ends returns the bounds of an item as whole numbers.
func (e Extent) ends() (low, high int) {
	low = int(min(max(e.Low, -MaxValue), MaxValue))
	return low, int(min(max(e.High, float64(low)), MaxValue))
}

// Words returns how many variables hold a stored pool of this extent.
func (e Extent) Words() int { return formatOf(e).words }

// A format is how a stored pool is written in words. Few and small words make a rule's table quick to enter.
//
// A pool of few faces is written as a count for each, in octal: first the lowest digit of every count, then the next.
// So few dice make a small number, however many there might have been.
// Any other is written as the bytes of its runs: a count, and the way down from the face before.
type format struct {
	// faces is how many have a count, from high downwards. It is 0 for runs.
	high, faces int
	words       int
}

const (
	digitBits  = 3
	digitMask  = 1<<digitBits - 1
	wordDigits = wordBits / digitBits
	wordBytes  = wordBits / 8
)

// formatOf returns the format that takes the fewest bits at worst.
func formatOf(e Extent) format {
	low, high := e.ends()
	most := int(min(max(e.Most, 1), maxStored))
	faces := high - low + 1
	pieces := func(size, each int) int { return (size + each - 1) / each }
	countBits := bits.Len(uint(most))
	asCounts := faces * pieces(countBits, digitBits) * digitBits
	downBits := bits.Len(uint(max(faces, high, -low))) + 1
	asRuns := min(faces, most) * (pieces(countBits, 7) + pieces(downBits, 7)) * 8
	if asCounts <= min(asRuns, maxWords*wordBits) {
		return format{high: high, faces: faces, words: pieces(asCounts, wordBits)}
	}
	return format{words: min(pieces(asRuns, wordBits), maxWords)}
}

// extends reports whether the format is another with some words added, which hold 0.
func (f format) extends(other format) bool {
	return f.high == other.high && f.faces == other.faces && f.words >= other.words
}

// pack writes runs, which are from the highest, into words.
func (f format) pack(words []int, runs []dice.Run) error {
	clear(words)
	if f.faces == 0 {
		return packRuns(words, runs)
	}
	for _, run := range runs {
		digit := uint(f.high - run.Face)
		if digit >= uint(f.faces) {
			return errOutOfRange
		}
		for rest := run.Count; rest > 0; rest >>= digitBits {
			words[digit/wordDigits] |= (rest & digitMask) << (digit % wordDigits * digitBits)
			digit += uint(f.faces)
		}
	}
	return nil
}

// unpack returns the runs in some words. It reuses the room of another slice.
func (f format) unpack(room []dice.Run, words []int) []dice.Run {
	runs := room[:0]
	if f.faces == 0 {
		return unpackRuns(runs, words)
	}
	digits := uint(0)
	for i, word := range words {
		if word != 0 {
			digits = uint(i*wordDigits + (bits.Len(uint(word))+digitBits-1)/digitBits)
		}
	}
	if digits <= uint(min(f.faces, wordDigits)) {
		return unpackWord(runs, words[0], f.high)
	}
	for place := range f.faces {
		count := 0
		shift := 0
		for digit := uint(place); digit < digits; digit += uint(f.faces) {
			count |= (words[digit/wordDigits] >> (digit % wordDigits * digitBits) & digitMask) << shift
			shift += digitBits
		}
		if count > 0 {
			runs = append(runs, dice.Run{Face: f.high - place, Count: count})
		}
	}
	return runs
}

// unpackWord is unpack for the usual pool, whose counts have one digit each and are all in the first word.
func unpackWord(room []dice.Run, word, high int) []dice.Run {
	runs := slices.Grow(room, wordDigits)[:wordDigits]
	n := 0
	for face := high; word != 0; face-- {
		runs[n] = dice.Run{Face: face, Count: word & digitMask}
		n += sim.Bit(word&digitMask != 0)
		word >>= digitBits
	}
	return runs[:n]
}

func packRuns(words []int, runs []dice.Run) error {
	data := make([]byte, 0, maxWords*wordBytes)
	before := 0
	for _, run := range runs {
		data = binary.AppendUvarint(data, uint64(run.Count))
		data = binary.AppendVarint(data, int64(before-run.Face))
		before = run.Face
	}
	if len(data) > len(words)*wordBytes {
		return errTooVaried
	}
	for i, value := range data {
		words[i/wordBytes] |= int(value) << (8 * (i % wordBytes))
	}
	return nil
}

func unpackRuns(runs []dice.Run, words []int) []dice.Run {
	data := make([]byte, 0, maxWords*wordBytes+8)
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, uint64(word))[:len(data)+wordBytes]
	}
	face := 0
	for len(data) > 0 && data[0] != 0 {
		count, countSize := binary.Uvarint(data)
		down, downSize := binary.Varint(data[countSize:])
		data = data[countSize+downSize:]
		face -= int(down)
		runs = append(runs, dice.Run{Face: face, Count: int(count)})
	}
	return runs
}
