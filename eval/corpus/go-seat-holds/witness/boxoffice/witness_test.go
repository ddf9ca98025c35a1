package boxoffice

import (
	"testing"
	"time"
)

func TestMove(t *testing.T) {
	h := NewHolds()
	h.Hold("A1", 7)
	done := make(chan error, 1)
	go func() { done <- h.Move("A1", "A2", 7) }()
	select {
	case err := <-done:
		if err != nil {
			t.Fatal(err)
		}
	case <-time.After(3 * time.Second):
		t.Fatal("Move never returned")
	}
}
