package school

import "context"

type Pupil struct {
	ID   int64
	Name string
}

// Store is backed by the district's SQL database.
type Store interface {
	PupilsOfSchool(ctx context.Context, schoolID int64) ([]Pupil, error)
	// Absences counts this term's missed days in one query. Pupils with none are left out.
	Absences(ctx context.Context, pupilIDs ...int64) (map[int64]int, error)
}
