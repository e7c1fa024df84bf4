package ir

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/teamodds/teamodds/sim/dice"
)

// Words is the number of variables that hold a stored pool. They hold the bytes of
// its runs, from the highest face: a count, and the way down from the face before.
const Words = 20

// wordBytes keeps a word under [MaxValue].
const wordBytes = 6

var errTooVaried = errors.New("a pool that is kept for later has too many different faces; the limit is about 55")

// maxStored bounds the items of a stored pool, which a loop could double in every round.
const maxStored = 100_000

var errTooManyStored = fmt.Errorf("%w: a pool that is kept for later has at most %d", dice.ErrTooMany, maxStored)

// Store returns a pool that is read from variables. With a count, only so many of the highest or lowest are in it.
func (b *Builder) Store(p *Pool, count *Expr, lowest bool) *Pool {
	if p.kind == stored && count == nil {
		return p
	}
	s := b.Stored(b.answer(&question{kind: contents, of: []*Pool{p}, keep: count, lowest: lowest}), nil)
	s.Low = p.Low
	s.High = p.High
	s.most = p.most
	if count != nil {
		s.most = max(min(p.most, count.High), 0)
	}
	return s
}

// WordsOf returns what [Builder.Stored] makes the same pool of.
func (b *Builder) WordsOf(p *Pool) []*Expr { return b.Store(p, nil, false).values }

// Stored returns the pool in some words. Its total may be nil.
func (b *Builder) Stored(words []*Expr, total *Expr) *Pool {
	return b.newPool(&Pool{
		kind: stored, values: words, total: total, Low: -MaxValue, High: MaxValue, most: math.Inf(1), sorted: true,
	})
}

func packRuns(runs []dice.Run) ([]int, error) {
	data := make([]byte, 0, Words*wordBytes)
	before := 0
	for _, run := range runs {
		data = binary.AppendUvarint(data, uint64(run.Count))
		data = binary.AppendVarint(data, int64(before-run.Face))
		before = run.Face
	}
	if len(data) > Words*wordBytes {
		return nil, errTooVaried
	}
	words := make([]int, Words)
	for i, value := range data {
		words[i/wordBytes] |= int(value) << (8 * (i % wordBytes))
	}
	return words, nil
}

func unpackRuns(words []int) []dice.Run {
	data := make([]byte, Words*wordBytes)
	for i := range data {
		data[i] = byte(words[i/wordBytes] >> (8 * (i % wordBytes)))
	}
	var runs []dice.Run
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
