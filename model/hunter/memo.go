package hunter

import "sync"

// A memo keeps values that are slow to work out. It is safe for concurrent use.
type memo[K comparable, V any] struct {
	// most bounds the memory of a long-running server: a full memo is emptied.
	most int

	mu    sync.Mutex
	known map[K]V
}

// get returns a key's value. Several callers may work it out at once, since none is kept waiting.
func (m *memo[K, V]) get(key K, work func() V) V {
	m.mu.Lock()
	value, ok := m.known[key]
	m.mu.Unlock()
	if ok {
		return value
	}
	value = work()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.known == nil || len(m.known) >= m.most {
		m.known = map[K]V{}
	}
	m.known[key] = value
	return value
}
