package exact

import (
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/cache"
)

// A Cache keeps the solutions of rules that come in more than one plan: see
// [sim.Keyed]. It is safe for concurrent use.
type Cache cache.Store[graph]

// NewCache returns a cache of about so many bytes at most.
func NewCache(bytes int) *Cache { return (*Cache)(cache.New[graph](bytes)) }

func (c *Cache) store() *cache.Store[graph] { return (*cache.Store[graph])(c) }

// graphOf returns the graph of a node's rule: that of an equal rule, if there is one.
func (s *solver) graphOf(n *sim.Node) *graph {
	m := n.Machine
	if g := s.graphs[m.Index]; g != nil {
		return g
	}
	g := s.shared[m.Identity]
	if g == nil {
		g = s.cache.store().Take(m.Identity)
		if g == nil {
			g = newGraph(n, s.cache.store().Wants(m.Identity))
		}
		g.run++
	}
	if m.Identity != "" {
		s.shared[m.Identity] = g
	}
	s.graphs[m.Index] = g
	return g
}

// returnGraphs hands graphs to the cache. It must not be called after an error,
// which can leave one half solved.
func (s *solver) returnGraphs() {
	for identity, g := range s.shared {
		if g.cached {
			s.cache.store().Put(identity, g, g.bytes)
		}
	}
}
