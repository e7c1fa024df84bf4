package sim

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// An Expr is arithmetic on variables: a [Var], a [Const] or a [Binary].
type Expr interface {
	fmt.Stringer
	eval(in Values) int
}

// A Const is a whole number, or [Absent].
type Const int

// A Binary is X Op Y.
type Binary struct {
	X  Expr
	Op Op
	Y  Expr
	// Err, if set, is what [Within] gives in place of its own error. It should wrap [ErrOutOfRange].
	Err error
}

func (v Var) eval(in Values) int    { return in.Get(v) }
func (c Const) eval(Values) int     { return int(c) }
func (b Binary) eval(in Values) int { return b.Op.Check(b.X.eval(in), b.Y.eval(in), b.Err) }

func (c Const) String() string {
	if c == Absent {
		return "absent"
	}
	return strconv.Itoa(int(c))
}

func (b Binary) String() string { return fmt.Sprintf("(%v %v %v)", b.X, b.Op, b.Y) }

// An Op is an operator.
type Op int

// The operators. Arithmetic gives [Absent] if an operand is Absent, or if no int
// holds the result, as with a division by zero. A comparison gives 1 or 0, and 0
// if an operand is Absent. And and Or take Absent for a no.
const (
	Plus Op = iota + 1
	Minus
	Times
	Divide // rounds down
	Modulo // has the sign of Y
	Min
	Max
	Equal
	NotEqual
	Less
	LessOrEqual
	And
	Or
	Otherwise // X, or Y if X is Absent
	When      // Y if X is a yes, and otherwise Absent
	Within    // X, but if that is further from 0 than Y, the run stops with [ErrOutOfRange]
)

var opNames = [...]string{
	Plus: "+", Minus: "-", Times: "*", Divide: "/", Modulo: "%", Min: "min", Max: "max",
	Equal: "==", NotEqual: "!=", Less: "<", LessOrEqual: "<=", And: "&&", Or: "||", Otherwise: "??",
	When: "when", Within: "within",
}

// ErrOutOfRange is the error for a value that [Within] refuses.
var ErrOutOfRange = errors.New("a number in this scenario grew too large")

func (op Op) known() bool { return op >= Plus && int(op) < len(opNames) }

func (op Op) String() string {
	if !op.known() {
		return "op" + strconv.Itoa(int(op))
	}
	return opNames[op]
}

// Check is [Op.Apply] with a [Binary]'s Err.
func (op Op) Check(x, y int, err error) int {
	if err != nil && op == Within && x != Absent && y != Absent && max(x, -x) > y {
		machine.Abort(err)
	}
	return op.Apply(x, y)
}

// Apply returns x op y.
func (op Op) Apply(x, y int) int {
	present := x != Absent && y != Absent
	switch op {
	case Equal:
		return Bit(present && x == y)
	case NotEqual:
		return Bit(present && x != y)
	case Less:
		return Bit(present && x < y)
	case LessOrEqual:
		return Bit(present && x <= y)
	case And:
		return Bit(isYes(x) && isYes(y))
	case Or:
		return Bit(isYes(x) || isYes(y))
	case Otherwise:
		if x == Absent {
			return y
		}
		return x
	case When:
		if isYes(x) {
			return y
		}
		return Absent
	}
	if !present {
		return Absent
	}
	return op.arithmetic(x, y)
}

func (op Op) arithmetic(x, y int) int {
	switch op {
	case Plus:
		return checkedSum(x, y)
	case Minus:
		return checkedSum(x, -y)
	case Times:
		if x != 0 && max(y, -y) > math.MaxInt/max(x, -x) {
			return Absent
		}
		return x * y
	case Min:
		return min(x, y)
	case Max:
		return max(x, y)
	case Within:
		if max(x, -x) > y {
			machine.Abort(fmt.Errorf("%w: it came to more than %g, which is the limit", ErrOutOfRange, float64(y)))
		}
		return x
	}
	if y == 0 {
		return Absent
	}
	quotient := x / y
	if x%y != 0 && (x < 0) != (y < 0) {
		quotient--
	}
	if op == Divide {
		return quotient
	}
	return x - quotient*y
}

func checkedSum(x, y int) int {
	sum := x + y
	if (sum < x) != (y < 0) {
		return Absent
	}
	return sum
}

// appendVars appends an expression's variables in the order that they are written, and reports whether it is valid.
func appendVars(vars []Var, e Expr) (_ []Var, ok bool) {
	switch e := e.(type) {
	case Var:
		return append(vars, e), true
	case Const:
		return vars, true
	case Binary:
		withX, xOK := appendVars(vars, e.X)
		withY, yOK := appendVars(withX, e.Y)
		return withY, xOK && yOK && e.Op.known()
	}
	return vars, false
}

// appendShape writes a valid expression without saying which its variables are.
func appendShape(shape []byte, e Expr) []byte {
	switch e := e.(type) {
	case Const:
		return append(shape, e.String()...)
	case Binary:
		shape = appendShape(append(shape, '('), e.X)
		shape = appendShape(append(shape, e.Op.String()...), e.Y)
		return append(shape, ')')
	}
	return append(shape, 'v')
}
