// Package cache keeps an engine's work from one plan for the next.
package cache

import (
	"container/list"
	"hash/maphash"
	"slices"
	"sync"
)

// entryBytes is charged for each entry on top of its own size. An entry keeps a
// rule's closures alive, and what those hold cannot be measured.
const entryBytes = 32 << 10

// maxSeen bounds the keys that a Store remembers having been asked for.
const maxSeen = 1 << 16

// A Store lends out items that are not safe for concurrent use: whoever takes one
// owns it until they put it back. So a key may have several items. Past its limit
// a Store drops the least recently used, unless [Store.Expect] has asked for more time.
//
// It is safe for concurrent use. A nil Store holds nothing and wants nothing.
type Store[T any] struct {
	mu      sync.Mutex
	limit   int
	bytes   int
	byKey   map[string][]*list.Element
	byAge   list.List // of entry[T], oldest first
	seen    map[uint64]bool
	hashing maphash.Seed
	// put adds up the bytes of all that has ever been put. No item is dropped until that has gone on by grace.
	put   int64
	grace int
}

type entry[T any] struct {
	key   string
	item  *T
	bytes int
	// put is the store's just before the item came.
	put int64
}

// New returns a store with a limit in bytes.
func New[T any](limit int) *Store[T] {
	return &Store[T]{
		limit:   limit,
		byKey:   map[string][]*list.Element{},
		seen:    map[uint64]bool{},
		hashing: maphash.MakeSeed(),
	}
}

// Wants reports whether an item with this key is worth putting in the store: that
// is so from the second time that it is asked. In a sweep most keys come only
// once, and would push out those that come in every cell.
func (s *Store[T]) Wants(key string) bool {
	if s == nil || key == "" {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	hash := maphash.String(s.hashing, key)
	if s.seen[hash] {
		return true
	}
	if len(s.seen) == maxSeen {
		clear(s.seen)
	}
	s.seen[hash] = true
	return false
}

// Expect says that each of some users needs so many items again and again. If they did not fit the limit, each
// would be dropped just before its next use. So from now on the store keeps an item for two turns of all the users,
// which takes at most twice the limit for each.
func (s *Store[T]) Expect(users, items, bytes int) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grace = max(s.grace, 2*users*min(items*entryBytes+bytes, s.limit))
}

// Take removes an item and returns it, or returns nil if the key has none.
func (s *Store[T]) Take(key string) *T {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	elements := s.byKey[key]
	if len(elements) == 0 {
		return nil
	}
	return s.remove(elements[len(elements)-1])
}

// Put gives the store an item of about so many bytes.
func (s *Store[T]) Put(key string, item *T, bytes int) {
	bytes += entryBytes
	if s == nil || bytes > s.limit {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byKey[key] = append(s.byKey[key], s.byAge.PushBack(entry[T]{key, item, bytes, s.put}))
	s.bytes += bytes
	s.put += int64(bytes)
	for s.bytes > s.limit && s.put-s.byAge.Front().Value.(entry[T]).put > int64(s.grace) {
		s.remove(s.byAge.Front())
	}
}

func (s *Store[T]) remove(element *list.Element) *T {
	e := s.byAge.Remove(element).(entry[T])
	s.bytes -= e.bytes
	s.byKey[e.key] = slices.DeleteFunc(s.byKey[e.key], func(other *list.Element) bool { return other == element })
	if len(s.byKey[e.key]) == 0 {
		delete(s.byKey, e.key)
	}
	return e.item
}
