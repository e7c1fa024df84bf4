package cache

import (
	"slices"
	"strconv"
	"testing"
)

func TestStoreLendsEachItemOnce(t *testing.T) {
	s := New[int](10 * entryBytes)
	s.Put("a", new(1), 0)
	s.Put("a", new(2), 0)
	if first, second := s.Take("a"), s.Take("a"); *first+*second != 3 || s.Take("a") != nil || s.bytes != 0 {
		t.Errorf("got %d and %d, with %d bytes left", *first, *second, s.bytes)
	}
}

func TestStoreDropsTheLeastRecentlyUsed(t *testing.T) {
	s := New[int](2*entryBytes + 100)
	s.Put("a", new(1), 50)
	s.Put("b", new(2), 50)
	s.Put("a", s.Take("a"), 50)
	s.Put("c", new(3), 50)
	s.Put("huge", new(4), 3*entryBytes)
	for key, want := range map[string]bool{"a": true, "b": false, "c": true, "huge": false} {
		if kept := s.Take(key) != nil; kept != want {
			t.Errorf("%s: kept is %v", key, kept)
		}
	}
}

func TestStoreWantsWhatComesAgain(t *testing.T) {
	s := New[int](entryBytes)
	for i, want := range []bool{false, true, true} {
		if s.Wants("a") != want || s.Wants("") {
			t.Errorf("asking for time %d should give %v, and never for no key", i+1, want)
		}
	}
}

func TestStoreHoldsWhatItsUsersNeedInTurn(t *testing.T) {
	const users, turns = 2, 5
	keys := []string{"a", "b", "c"}
	s := New[int](4 * entryBytes)
	s.Expect(users, len(keys), 0)
	missed := 0
	for range turns {
		for _, key := range slices.Repeat(keys, users) {
			if s.Take(key) == nil {
				missed++
			}
		}
		for _, key := range slices.Repeat(keys, users) {
			s.Put(key, new(1), 0)
		}
	}
	if missed != users*len(keys) {
		t.Errorf("%d items were missing, but only those of the first turn should be", missed)
	}
	s.Expect(users, 1000, 0)
	for i := range 100 {
		s.Put(strconv.Itoa(i), new(1), 0)
	}
	if s.bytes > users*2*4*entryBytes {
		t.Errorf("it holds %d items, which is over twice its limit for each user", s.bytes/entryBytes)
	}
}
