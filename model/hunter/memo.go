package hunter

import "sync"

// A memo keeps values that are slow to work out. It is safe for concurrent use.
type memo[K comparable, V any] struct {
	// most bounds the memory of a long-running server: a full memo is emptied.
	most int

	mu    sync.Mutex
	known map[K]V
}

func (m *memo[K, V]) get(key K, work func() V) V {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, ok := m.known[key]
	if ok {
		return value
	}
	if m.known == nil || len(m.known) >= m.most {
		m.known = map[K]V{}
	}
	value = work()
	m.known[key] = value
	return value
}
