// Package keyedqueue runs jobs in FIFO order within each key, and concurrently across keys.
package keyedqueue

import "sync"

// Queue holds a bounded list of pending jobs for each key. An idle key uses no memory and no goroutine.
type Queue struct {
	maxPending int
	mu         sync.Mutex
	pending    map[string][]func() // has an entry for each key with a running job
	idle       *sync.Cond
}

// New returns a Queue that holds up to maxPending jobs for each key, besides the running one.
func New(maxPending int) *Queue {
	q := &Queue{maxPending: maxPending, pending: map[string][]func(){}}
	q.idle = sync.NewCond(&q.mu)
	return q
}

// Add enqueues job under key, or returns false if key already has maxPending jobs. The job must not panic.
func (q *Queue) Add(key string, job func()) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs, running := q.pending[key]
	switch {
	case !running:
		q.pending[key] = nil
		go q.runJobs(key, job)
	case len(jobs) < q.maxPending:
		q.pending[key] = append(jobs, job)
	default:
		return false
	}
	return true
}

func (q *Queue) runJobs(key string, job func()) {
	for ; job != nil; job = q.dequeueJob(key) {
		job()
	}
}

// dequeueJob returns the next job for key, or marks key as idle and returns nil.
func (q *Queue) dequeueJob(key string) func() {
	q.mu.Lock()
	defer q.mu.Unlock()
	jobs := q.pending[key]
	if len(jobs) == 0 {
		delete(q.pending, key)
		q.idle.Broadcast()
		return nil
	}
	q.pending[key] = jobs[1:]
	return jobs[0]
}

// Wait blocks until no job is running or pending.
func (q *Queue) Wait() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.pending) > 0 {
		q.idle.Wait()
	}
}
