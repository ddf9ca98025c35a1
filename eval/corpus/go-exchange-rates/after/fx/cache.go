package fx

import (
	"sync"
	"time"
)

const lifetime = 15 * time.Minute

type quote struct {
	rate    float64
	expires time.Time
}

// Cache holds the latest rate for each supported currency pair.
type Cache struct {
	mu    sync.RWMutex
	rates map[string]quote
	now   func() time.Time
}

func NewCache() *Cache {
	return &Cache{rates: map[string]quote{}, now: time.Now}
}

func (c *Cache) Put(pair string, rate float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rates[pair] = quote{rate: rate, expires: c.now().Add(lifetime)}
}

func (c *Cache) Get(pair string) (float64, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	q, ok := c.rates[pair]
	if !ok {
		return 0, false
	}
	if c.now().After(q.expires) {
		delete(c.rates, pair)
		return 0, false
	}
	return q.rate, true
}
