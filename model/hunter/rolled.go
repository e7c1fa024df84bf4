package hunter

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// Rolled is a roll that is already on the table: its successes in digits, or "dramatic".
// It is empty if the character has yet to roll.
type Rolled string

const (
	rolledDramatic Rolled = "dramatic"
	mostRolled            = 50
)

// UnmarshalText reads "3", "3 successes", "failure", "dramatic", or "none" for no roll yet.
func (r *Rolled) UnmarshalText(text []byte) error {
	switch model.Fold(string(text)) {
	case "", "none", "no", "not_yet":
		*r = ""
		return nil
	case "dramatic", "dramatic_failure":
		*r = rolledDramatic
		return nil
	case "failure", "failed", "fail":
		*r = "0"
		return nil
	}
	digits := strings.ToLower(string(text))
	digits = strings.TrimSuffix(strings.TrimSuffix(digits, "successes"), "success")
	successes, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil || successes < 0 || successes > mostRolled {
		return fmt.Errorf("rolled is the successes, from 0 to %d, or dramatic; not %q", mostRolled, text)
	}
	*r = Rolled(strconv.Itoa(successes))
	return nil
}

// outcome returns the roll as a pool's outcome, and whether there is one.
func (r Rolled) outcome() (int, bool) {
	if r == rolledDramatic {
		return dramatic, true
	}
	successes, err := strconv.Atoi(string(r))
	return successes, err == nil
}
