package scenarios

import (
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// ReadValue reads one number, flag, word or text into v as a file would, so that it
// means the same wherever it is typed. An error calls it by name.
func ReadValue(f *model.Field, name, text string, v reflect.Value) error {
	unexplained := *f
	unexplained.Help = ""
	r := &reader{}
	r.scalar(&tree.Node{Shape: tree.Scalar, Text: text}, &unexplained, v, name)
	if len(r.problems) > 0 {
		return errors.New(strings.TrimSuffix(r.problems[0].Message, "."))
	}
	return nil
}

// UnmarshalText is [ParseNumber].
func (n *Number) UnmarshalText(text []byte) error {
	parsed, err := ParseNumber(string(text))
	if err != nil {
		return errors.New(strconv.Quote(string(text)) + " " + err.Error())
	}
	*n = parsed
	return nil
}

// MarshalText writes the number's value, with no percent sign.
func (n Number) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, n.Value, 'g', -1, 64), nil
}
