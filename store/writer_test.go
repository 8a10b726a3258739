package store

import "testing"

func TestBatchIsBoundedByCountAndWeight(t *testing.T) {
	for weight, expectedSize := range map[int]int{1: maxBatchSize, chunkWeight / 2: 4, chunkWeight: 2} {
		w := &writer{store: &Store{jobs: make(chan *job, 2*maxBatchSize)}}
		for range cap(w.store.jobs) {
			w.store.jobs <- &job{weight: weight}
		}
		if size := len(w.collectBatch(&job{weight: weight})); size != expectedSize {
			t.Errorf("jobs of weight %d give a batch of %d, expected %d", weight, size, expectedSize)
		}
	}
}
