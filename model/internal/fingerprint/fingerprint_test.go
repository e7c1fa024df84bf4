package fingerprint

import (
	"sync"
	"testing"
)

type inputs struct {
	Name, Other string
	count       int
	chance      float64
	on          bool
	limit       *int
	lists       [][]int
	traits      map[string]int
	inner       *inputs
	anything    any
}

func TestFingerprintSeesEveryDifference(t *testing.T) {
	type number int
	all := func() []inputs {
		return []inputs{
			{},
			{Name: "ab"},
			{Name: "a", Other: "b"},
			{count: 1},
			{count: -1},
			{chance: 0.5},
			{on: true},
			{limit: new(0)},
			{limit: new(1)},
			{lists: [][]int{}},
			{lists: [][]int{{1, 2}, {}}},
			{lists: [][]int{{1}, {2}}},
			{traits: map[string]int{"a": 1, "b": 2, "c": 3, "d": 4, "e": 5}},
			{traits: map[string]int{"a": 2, "b": 1, "c": 3, "d": 4, "e": 5}},
			{inner: &inputs{}},
			{inner: &inputs{count: 1}},
			{anything: 1},
			{anything: number(1)},
		}
	}
	for i, a := range all() {
		for k, b := range all() {
			same := Of(a) == Of(b)
			if same != (i == k) || Of(a) == "" {
				t.Errorf("for %+v and %+v, same is %v", a, b, same)
			}
		}
	}
}

func TestOnlyPlainDataHasAFingerprint(t *testing.T) {
	itself := &inputs{}
	itself.inner = itself
	for name, value := range map[string]any{
		"a function":        func() {},
		"a channel":         make(chan int),
		"a lock":            &sync.Mutex{},
		"what holds itself": itself,
	} {
		if Of(inputs{anything: value}) != "" {
			t.Errorf("%s has a fingerprint", name)
		}
	}
}
