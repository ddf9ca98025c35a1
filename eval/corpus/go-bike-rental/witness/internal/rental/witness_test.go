package rental

import (
	"context"
	"testing"
	"time"
)

type fullDock struct{ Tx }

func (fullDock) OpenRide(context.Context, string) (Ride, bool, error) { return Ride{}, true, nil }

func (fullDock) Bike(context.Context, string) (Bike, error) { return Bike{}, nil }

func (fullDock) Dock(context.Context, string) (Dock, error) { return Dock{Capacity: 8, Parked: 8}, nil }

func TestFullDock(t *testing.T) {
	_, err := Return(context.Background(), fullDock{}, "r1", "d1", time.Now())
	if status := StatusFor(err); status != 409 {
		t.Fatalf("a full dock answers %d", status)
	}
}
