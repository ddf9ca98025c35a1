package broker

import (
	"math/rand/v2"
	"time"
)

const (
	baseDelay    = 250 * time.Millisecond
	maxDoublings = 7
)

// reconnectDelay returns how long to wait after the given number of failed attempts.
// It is spread out so that clients dropped together do not all come back together.
func reconnectDelay(failures uint) time.Duration {
	ceiling := baseDelay << min(failures, maxDoublings)
	return ceiling/2 + rand.N(ceiling/2)
}
