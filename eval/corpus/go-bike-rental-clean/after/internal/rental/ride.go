package rental

import (
	"context"
	"fmt"
	"time"
)

// Return ends the rider's ride at a dock and gives its fare.
func Return(ctx context.Context, tx Tx, riderID, dockID string, now time.Time) (int, error) {
	ride, bike, err := currentRide(ctx, tx, riderID)
	if err != nil {
		return 0, err
	}
	dock, err := tx.Dock(ctx, dockID)
	if err != nil {
		return 0, fmt.Errorf("load dock %q: %w", dockID, err)
	}
	if dock.Parked >= dock.Capacity {
		return 0, fmt.Errorf("return to %q: %w", dockID, ErrDockFull)
	}
	if err := tx.Park(ctx, bike.ID, dockID); err != nil {
		return 0, fmt.Errorf("park %q: %w", bike.ID, err)
	}
	cents := fare(bike, now.Sub(ride.StartedAt))
	if err := tx.CloseRide(ctx, ride, cents); err != nil {
		return 0, fmt.Errorf("close ride: %w", err)
	}
	return cents, nil
}

// FareSoFar gives what the ride would cost if it ended now.
func FareSoFar(ctx context.Context, tx Tx, riderID string, now time.Time) (int, error) {
	ride, bike, err := currentRide(ctx, tx, riderID)
	if err != nil {
		return 0, err
	}
	return fare(bike, now.Sub(ride.StartedAt)), nil
}

// ReportDamage keeps the rider's bike from being rented again.
func ReportDamage(ctx context.Context, tx Tx, riderID string) error {
	_, bike, err := currentRide(ctx, tx, riderID)
	if err != nil {
		return err
	}
	return tx.MarkDamaged(ctx, bike.ID)
}

func currentRide(ctx context.Context, tx Tx, riderID string) (Ride, Bike, error) {
	ride, riding, err := tx.OpenRide(ctx, riderID)
	if err != nil {
		return Ride{}, Bike{}, fmt.Errorf("look up open ride: %w", err)
	}
	if !riding {
		return Ride{}, Bike{}, ErrNotRiding
	}
	bike, err := tx.Bike(ctx, ride.BikeID)
	if err != nil {
		return Ride{}, Bike{}, fmt.Errorf("load bike %q: %w", ride.BikeID, err)
	}
	return ride, bike, nil
}
