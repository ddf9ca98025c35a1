package boxoffice

import (
	"errors"
	"sync"
)

var (
	ErrTaken   = errors.New("seat is held by someone else")
	ErrNotHeld = errors.New("seat is not held by this customer")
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

// Release frees a seat. It does nothing if the seat is already free.
func (h *Holds) Release(seat string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.bySeat, seat)
}

// Move swaps a customer's hold to another seat in one step, so that they never end up with neither.
func (h *Holds) Move(from, to string, customer int64) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if holder, ok := h.bySeat[from]; !ok || holder != customer {
		return ErrNotHeld
	}
	if holder, ok := h.bySeat[to]; ok && holder != customer {
		return ErrTaken
	}
	delete(h.bySeat, from)
	h.bySeat[to] = customer
	return nil
}
