// Package fingerprint tells whether values are equal all the way down, without keeping them.
package fingerprint

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/maphash"
	"math"
	"reflect"
)

// Limits past which a value has no fingerprint. They stop a value that holds itself.
const (
	maxEncodedDepth = 100
	maxEncodedBytes = 1 << 20
)

var (
	// seeds give a map's entries 128 bits of hash.
	seeds       = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	numbersType = reflect.TypeFor[map[string]int]()
)

// Of returns a hash of a value, with its types, its unexported fields and
// all that it points to. It means nothing outside this process. It is empty for a
// value that is not plain data: one that holds a function, a channel or a lock.
func Of(value any) string {
	e := encoder{out: make([]byte, 0, 1024)}
	if !e.encode(reflect.ValueOf(&value).Elem(), 0) {
		return ""
	}
	sum := sha256.Sum256(e.out)
	return string(sum[:])
}

// An encoder writes values so that no two of one type come out alike.
type encoder struct{ out []byte }

func (e *encoder) number(n uint64) { e.out = binary.AppendUvarint(e.out, n) }

func (e *encoder) flag(yes bool) {
	if yes {
		e.number(1)
	} else {
		e.number(0)
	}
}

// encode reports whether v is plain data.
func (e *encoder) encode(v reflect.Value, depth int) bool {
	if depth > maxEncodedDepth || len(e.out) > maxEncodedBytes {
		return false
	}
	kind := v.Kind()
	switch {
	case kind == reflect.Bool:
		e.flag(v.Bool())
	case v.CanInt():
		e.number(uint64(v.Int()))
	case v.CanUint():
		e.number(v.Uint())
	case v.CanFloat():
		e.number(math.Float64bits(v.Float()))
	case kind == reflect.String:
		e.number(uint64(v.Len()))
		e.out = append(e.out, v.String()...)
	case kind == reflect.Struct:
		return e.encodeFields(v, depth+1)
	case kind == reflect.Array:
		return e.encodeItems(v, depth+1)
	case v.IsZero():
		e.flag(false)
	default:
		e.flag(true)
		return e.encodeReferred(v, depth+1)
	}
	return true
}

// encodeReferred encodes what a value that is not nil refers to.
func (e *encoder) encodeReferred(v reflect.Value, depth int) bool {
	switch v.Kind() {
	case reflect.Pointer:
		return e.encode(v.Elem(), depth)
	case reflect.Interface:
		// Two types can have one name, but not one address.
		e.number(uint64(reflect.ValueOf(v.Elem().Type()).Pointer()))
		return e.encode(v.Elem(), depth)
	case reflect.Slice:
		return e.encodeItems(v, depth)
	case reflect.Map:
		return e.encodeMap(v, depth)
	}
	return false
}

func (e *encoder) encodeFields(v reflect.Value, depth int) bool {
	if from := v.Type().PkgPath(); from == "sync" || from == "sync/atomic" {
		return false
	}
	for i := range v.NumField() {
		if !e.encode(v.Field(i), depth) {
			return false
		}
	}
	return true
}

func (e *encoder) encodeItems(v reflect.Value, depth int) bool {
	e.number(uint64(v.Len()))
	for i := range v.Len() {
		if !e.encode(v.Index(i), depth) {
			return false
		}
	}
	return true
}

func (e *encoder) encodeMap(v reflect.Value, depth int) bool {
	e.number(uint64(v.Len()))
	// Entries come in any order, so each is hashed and the hashes are added up.
	var sums [len(seeds)]uint64
	start := len(e.out)
	addEntry := func() {
		for i, seed := range seeds {
			sums[i] += maphash.Bytes(seed, e.out[start:])
		}
		e.out = e.out[:start]
	}
	if v.CanInterface() && v.CanConvert(numbersType) {
		// Most of a group is its members' traits, which are several times quicker to go through like this.
		for name, n := range v.Convert(numbersType).Interface().(map[string]int) {
			e.number(uint64(n))
			e.out = append(e.out, name...)
			addEntry()
		}
	} else {
		for entry := v.MapRange(); entry.Next(); {
			if !e.encode(entry.Key(), depth) || !e.encode(entry.Value(), depth) {
				return false
			}
			addEntry()
		}
	}
	for _, sum := range sums {
		e.number(sum)
	}
	return true
}
