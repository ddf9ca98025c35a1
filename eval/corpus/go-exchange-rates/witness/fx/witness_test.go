package fx

import (
	"strconv"
	"sync"
	"testing"
	"time"
)

func TestConcurrentExpiry(t *testing.T) {
	c := NewCache()
	for i := range 2 {
		c.Put(strconv.Itoa(i), 1)
	}
	// Both readers are inside Get before either goes on.
	var inside, done sync.WaitGroup
	inside.Add(2)
	c.now = func() time.Time {
		inside.Done()
		inside.Wait()
		return time.Now().Add(time.Hour)
	}
	for i := range 2 {
		done.Add(1)
		go func() {
			defer done.Done()
			c.Get(strconv.Itoa(i))
		}()
	}
	done.Wait()
}
