package keyedqueue_test

import (
	"slices"
	"testing"
	"testing/synctest"

	"trackless/bot/keyedqueue"
)

func TestJobsOfOneKeyRunInOrderUpToTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := keyedqueue.New(2)
		release := make(chan struct{})
		var completed []int
		for index, expected := range []bool{true, true, true, false} {
			accepted := queue.Add("key", func() {
				<-release
				completed = append(completed, index)
			})
			if accepted != expected {
				t.Errorf("Add of job %d returned %t, expected %t", index, accepted, expected)
			}
		}
		close(release)
		queue.Wait()
		queue.Add("key", func() { completed = append(completed, 4) })
		queue.Wait()
		if expected := []int{0, 1, 2, 4}; !slices.Equal(completed, expected) {
			t.Errorf("completed jobs are %v, expected %v", completed, expected)
		}
	})
}

func TestBlockedKeyDoesNotDelayOtherKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := keyedqueue.New(0)
		release := make(chan struct{})
		defer close(release)
		completed := false
		queue.Add("blocked", func() { <-release })
		queue.Add("other", func() { completed = true })
		synctest.Wait()
		if !completed {
			t.Error(`the job of key "other" did not run while key "blocked" was busy`)
		}
	})
}
