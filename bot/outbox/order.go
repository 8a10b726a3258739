package outbox

import "sync"

// turn is a post's position in its channel.
type turn struct {
	// previous is nil if no earlier post was waiting.
	previous *turn
	done     chan struct{}
	// isInterrupted is set before done is closed if the post was left for the next start. So are all later ones.
	isInterrupted bool
}

func (o *Outbox) reserveTurn(entry *Entry) {
	if entry.Post == nil {
		return
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	entry.turn = &turn{previous: o.lastTurns[entry.Channel], done: make(chan struct{})}
	o.lastTurns[entry.Channel] = entry.turn
}

func (o *Outbox) releaseTurn(entry *Entry, isInterrupted bool) {
	if entry.turn == nil {
		return
	}
	if previous := entry.turn.previous; previous != nil {
		<-previous.done
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.lastTurns[entry.Channel] == entry.turn && !isInterrupted {
		delete(o.lastTurns, entry.Channel)
	}
	entry.turn.previous = nil // Otherwise a busy channel would keep every turn alive.
	entry.turn.isInterrupted = isInterrupted
	close(entry.turn.done)
}

// activityCounter runs goroutines and waits for them. Unlike a sync.WaitGroup, it may be started while waited on.
type activityCounter struct {
	mutex sync.Mutex
	count int
	idle  chan struct{}
}

func (a *activityCounter) start(task func()) {
	a.add(1)
	go func() {
		defer a.add(-1)
		task()
	}()
}

func (a *activityCounter) add(delta int) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.count == 0 {
		a.idle = make(chan struct{})
	}
	a.count += delta
	if a.count == 0 {
		close(a.idle)
	}
}

func (a *activityCounter) wait() {
	a.mutex.Lock()
	idle := a.idle
	a.mutex.Unlock()
	if idle != nil {
		<-idle
	}
}
