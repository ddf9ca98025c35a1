package rental

import (
	"errors"
	"net/http"
)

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
	case errors.Is(err, ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, ErrUnavailable), errors.Is(err, ErrDockFull):
		return http.StatusConflict
	case errors.Is(err, ErrAlreadyRiding), errors.Is(err, ErrNotRiding):
		return http.StatusUnprocessableEntity
	default:
		return http.StatusInternalServerError
	}
}
