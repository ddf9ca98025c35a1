package rental

import (
	"context"
	"fmt"
	"time"
)

const minCharge = 15

func rideable(bike Bike) bool {
	if bike.DockID == "" || bike.Damaged {
		return false
	}
	return !bike.Electric || bike.Charge >= minCharge
}

// Unlock starts a ride.
func Unlock(ctx context.Context, tx Tx, riderID, bikeID string, now time.Time) error {
	_, riding, err := tx.OpenRide(ctx, riderID)
	if err != nil {
		return fmt.Errorf("look up open ride: %w", err)
	}
	if riding {
		return ErrAlreadyRiding
	}
	bike, err := tx.Bike(ctx, bikeID)
	if err != nil {
		return fmt.Errorf("load bike %q: %w", bikeID, err)
	}
	if !rideable(bike) {
		return fmt.Errorf("unlock %q: %w", bikeID, ErrUnavailable)
	}
	if err := tx.Undock(ctx, bikeID); err != nil {
		return fmt.Errorf("undock %q: %w", bikeID, err)
	}
	return tx.StartRide(ctx, Ride{RiderID: riderID, BikeID: bikeID, StartedAt: now})
}
