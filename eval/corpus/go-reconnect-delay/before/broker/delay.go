package broker

import "time"

const baseDelay = 250 * time.Millisecond

// reconnectDelay returns how long to wait after the given number of failed attempts.
func reconnectDelay(failures uint) time.Duration {
	return baseDelay * time.Duration(min(failures+1, 128))
}
