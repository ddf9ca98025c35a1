package fx

import "sync"

// Cache holds the latest rate for each supported currency pair.
type Cache struct {
	mu    sync.RWMutex
	rates map[string]float64
}

func NewCache() *Cache {
	return &Cache{rates: map[string]float64{}}
}

func (c *Cache) Put(pair string, rate float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rates[pair] = rate
}

func (c *Cache) Get(pair string) (float64, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	rate, ok := c.rates[pair]
	return rate, ok
}
