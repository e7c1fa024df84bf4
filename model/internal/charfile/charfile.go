// Package charfile holds what the games share in reading other programs' character files.
package charfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A Number is a whole number that a file may give as text, or leave blank.
type Number struct {
	Value int
	Given bool
}

// UnmarshalJSON rounds down, and takes whatever is no number as a blank.
func (n *Number) UnmarshalJSON(data []byte) error {
	const largest = 1e9
	text := model.Signs.Replace(strings.Trim(string(data), `" `))
	if number, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(number) <= largest {
		*n = Number{Value: int(math.Floor(number)), Given: true}
	}
	return nil
}

// Or returns the number or, if it is blank, another.
func (n Number) Or(other Number) Number {
	if n.Given {
		return n
	}
	return other
}

// Datum returns an input that is a number.
func Datum(key string, number int) model.Datum {
	return model.Datum{Key: key, Text: strconv.Itoa(number)}
}

// InOrder returns a map's values in the order of their keys.
func InOrder[T any](byKey map[string]T) []T {
	var values []T
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		values = append(values, byKey[key])
	}
	return values
}

// Decode reads JSON, and puts an error in the file's own terms.
func Decode[T any](data []byte) (T, error) {
	var value T
	err := json.Unmarshal(data, &value)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s holds the wrong kind of value (%s); export the character again", wrong.Field, wrong.Value)
	}
	return value, err
}
