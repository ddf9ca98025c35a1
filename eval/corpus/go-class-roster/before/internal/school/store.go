package school

import "context"

type Pupil struct {
	ID   int64
	Name string
}

// Store is backed by the district's SQL database.
type Store interface {
	PupilsOfSchool(ctx context.Context, schoolID int64) ([]Pupil, error)
}
