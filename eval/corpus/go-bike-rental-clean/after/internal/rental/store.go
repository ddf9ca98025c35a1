package rental

import (
	"context"
	"time"
)

type Bike struct {
	ID       string
	DockID   string // empty while it is being ridden
	Electric bool
	Charge   int
	Damaged  bool
}

type Dock struct {
	ID       string
	Capacity int
	Parked   int
}

type Ride struct {
	RiderID   string
	BikeID    string
	StartedAt time.Time
}

// Tx is one serializable transaction. The caller commits it, or rolls it back on any error.
type Tx interface {
	Bike(ctx context.Context, id string) (Bike, error)
	Dock(ctx context.Context, id string) (Dock, error)
	OpenRide(ctx context.Context, riderID string) (ride Ride, found bool, err error)
	// Undock and Park keep the dock's count up to date.
	Undock(ctx context.Context, bikeID string) error
	Park(ctx context.Context, bikeID, dockID string) error
	StartRide(ctx context.Context, ride Ride) error
	CloseRide(ctx context.Context, ride Ride, fareCents int) error
	MarkDamaged(ctx context.Context, bikeID string) error
}
