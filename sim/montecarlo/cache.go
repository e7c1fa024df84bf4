package montecarlo

import (
	"runtime"

	"github.com/teamodds/teamodds/sim/internal/cache"
)

// A Cache keeps the tables of rules that come in more than one plan: see
// sim.Keyed. It is safe for concurrent use.
type Cache cache.Store[table]

// NewCache returns a cache of about so many bytes. It goes past that only to hold
// the tables of the latest few runs, and then by at most twice as much for each processor.
func NewCache(bytes int) *Cache { return (*Cache)(cache.New[table](bytes)) }

func (c *Cache) store() *cache.Store[table] { return (*cache.Store[table])(c) }

// tableOf returns the worker's table for a site: from the cache, or else a new one.
func (w *worker) tableOf(s *site) *table {
	if p := w.stateOf(s).player; p != nil {
		return p.table
	}
	if t := w.tables[s.table.index]; t != nil {
		return t
	}
	t := w.cache.store().Take(s.table.key)
	if t == nil {
		t = newTable(s, &w.pool)
	} else {
		t.join(&w.pool)
	}
	w.tables[s.table.index] = t
	return t
}

// returnTables hands the workers' tables to the cache, once their endings are tallied.
func (r *run) returnTables() {
	store := r.opts.Cache.store()
	if w := r.workers[0]; w != nil {
		store.Expect(runtime.GOMAXPROCS(0), len(w.tables), w.memory)
	}
	for i, plan := range r.layout.tables {
		if !store.Wants(plan.key) {
			continue
		}
		for _, w := range r.workers {
			if w == nil || w.tables[i] == nil || w.tables[i].direct {
				continue
			}
			t := w.tables[i]
			t.pool = nil
			store.Put(plan.key, t, t.bytes)
		}
	}
}
