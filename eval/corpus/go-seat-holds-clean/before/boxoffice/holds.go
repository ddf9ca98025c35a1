package boxoffice

import (
	"errors"
	"sync"
)

var (
	ErrTaken = errors.New("seat is held by someone else")
)

type Holds struct {
	mu     sync.Mutex
	bySeat map[string]int64
}

func NewHolds() *Holds {
	return &Holds{bySeat: map[string]int64{}}
}

func (h *Holds) Hold(seat string, customer int64) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if holder, ok := h.bySeat[seat]; ok && holder != customer {
		return ErrTaken
	}
	h.bySeat[seat] = customer
	return nil
}

func (h *Holds) Release(seat string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.bySeat, seat)
}
