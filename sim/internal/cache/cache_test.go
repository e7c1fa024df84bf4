package cache

import "testing"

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
