package store

import "sync/atomic"

// idAllocator gives out row ids, which a transaction needs before the writer has inserted its rows.
type idAllocator struct {
	world, party, tileMap, upload, journal, outbox, changeSet atomic.Int64
}

// synchronize raises each counter to the highest id that the database has used.
func (a *idAllocator) synchronize(source queryer) error {
	const sequence = "SELECT seq FROM sqlite_sequence WHERE name = "
	r := reader{source: source}
	for counter, query := range map[*atomic.Int64]string{
		&a.world: sequence + "'world'", &a.party: sequence + "'party'", &a.tileMap: sequence + "'map'",
		&a.upload:  sequence + "'upload'",
		&a.journal: "SELECT id FROM journal ORDER BY id DESC LIMIT 1",
		&a.outbox:  "SELECT id FROM outbox ORDER BY id DESC LIMIT 1",
	} {
		counter.Add(max(r.queryValue[int64](query)-counter.Load(), 0))
	}
	return r.err
}
