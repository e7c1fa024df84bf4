package scenarios

import "sync"

// A memo keeps what has been worked out from some nodes, which never change. The zero memo is empty, and it
// is safe for concurrent use.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]V
}

// mostInMemo bounds a memo's memory, since each edit makes new nodes. A full one starts again.
const mostInMemo = 2048

// get returns the value for a key. If there is none yet it calls work, which says whether its value may be kept.
func (m *memo[K, V]) get(key K, work func() (value V, keep bool)) V {
	m.mu.Lock()
	value, known := m.values[key]
	m.mu.Unlock()
	if known {
		return value
	}
	value, keep := work()
	if !keep {
		return value
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) == mostInMemo {
		m.values = map[K]V{}
	}
	m.values[key] = value
	return value
}
