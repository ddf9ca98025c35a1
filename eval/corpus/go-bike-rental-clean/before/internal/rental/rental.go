package rental

import (
	"errors"
	"net/http"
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
	Bike(id string) (Bike, error)
	Dock(id string) (Dock, error)
	OpenRide(riderID string) (ride Ride, found bool, err error)
	// Undock and Park keep the dock's count up to date.
	Undock(bikeID string) error
	Park(bikeID, dockID string) error
	StartRide(ride Ride) error
	CloseRide(ride Ride, fareCents int) error
	MarkDamaged(bikeID string) error
}

var (
	ErrNotFound      = errors.New("not found")
	ErrUnavailable   = errors.New("bike is not available")
	ErrAlreadyRiding = errors.New("rider already has a bike")
	ErrNotRiding     = errors.New("rider has no bike")
	ErrDockFull      = errors.New("dock is full")
)

// StatusFor gives the HTTP status for an error from this package.
func StatusFor(err error) int {
	switch {
	case err == nil:
		return http.StatusOK
	case err == ErrNotFound:
		return http.StatusNotFound
	case err == ErrUnavailable, err == ErrDockFull:
		return http.StatusConflict
	case err == ErrAlreadyRiding, err == ErrNotRiding:
		return http.StatusUnprocessableEntity
	default:
		return http.StatusInternalServerError
	}
}

const (
	unlockCents            = 100
	pedalCentsPerMinute    = 12
	electricCentsPerMinute = 25
	maxFareCents           = 3000
	gracePeriod            = 2 * time.Minute
)

// fare charges for each minute begun. A bike put straight back costs nothing.
func fare(bike Bike, ridden time.Duration) int {
	if ridden <= gracePeriod {
		return 0
	}
	rate := pedalCentsPerMinute
	if bike.Electric {
		rate = electricCentsPerMinute
	}
	minutes := int((ridden + time.Minute - 1) / time.Minute)
	return min(unlockCents+minutes*rate, maxFareCents)
}

const minCharge = 15

func rideable(bike Bike) bool {
	if bike.DockID == "" || bike.Damaged {
		return false
	}
	return !bike.Electric || bike.Charge >= minCharge
}

// Unlock starts a ride.
func Unlock(tx Tx, riderID, bikeID string, now time.Time) error {
	_, riding, err := tx.OpenRide(riderID)
	if err != nil {
		return err
	}
	if riding {
		return ErrAlreadyRiding
	}
	bike, err := tx.Bike(bikeID)
	if err != nil {
		return err
	}
	if !rideable(bike) {
		return ErrUnavailable
	}
	if err := tx.Undock(bikeID); err != nil {
		return err
	}
	return tx.StartRide(Ride{RiderID: riderID, BikeID: bikeID, StartedAt: now})
}

// Return ends the rider's ride at a dock and gives its fare.
func Return(tx Tx, riderID, dockID string, now time.Time) (int, error) {
	ride, bike, err := currentRide(tx, riderID)
	if err != nil {
		return 0, err
	}
	dock, err := tx.Dock(dockID)
	if err != nil {
		return 0, err
	}
	if dock.Parked >= dock.Capacity {
		return 0, ErrDockFull
	}
	if err := tx.Park(bike.ID, dockID); err != nil {
		return 0, err
	}
	cents := fare(bike, now.Sub(ride.StartedAt))
	if err := tx.CloseRide(ride, cents); err != nil {
		return 0, err
	}
	return cents, nil
}

// FareSoFar gives what the ride would cost if it ended now.
func FareSoFar(tx Tx, riderID string, now time.Time) (int, error) {
	ride, bike, err := currentRide(tx, riderID)
	if err != nil {
		return 0, err
	}
	return fare(bike, now.Sub(ride.StartedAt)), nil
}

// ReportDamage keeps the rider's bike from being rented again.
func ReportDamage(tx Tx, riderID string) error {
	_, bike, err := currentRide(tx, riderID)
	if err != nil {
		return err
	}
	return tx.MarkDamaged(bike.ID)
}

func currentRide(tx Tx, riderID string) (Ride, Bike, error) {
	ride, riding, err := tx.OpenRide(riderID)
	if err != nil {
		return Ride{}, Bike{}, err
	}
	if !riding {
		return Ride{}, Bike{}, ErrNotRiding
	}
	bike, err := tx.Bike(ride.BikeID)
	if err != nil {
		return Ride{}, Bike{}, err
	}
	return ride, bike, nil
}
