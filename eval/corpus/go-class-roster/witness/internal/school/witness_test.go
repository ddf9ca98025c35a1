package school

import (
	"context"
	"testing"
)

type counting struct{ queries int }

func (c *counting) PupilsOfSchool(context.Context, int64) ([]Pupil, error) {
	c.queries++
	return make([]Pupil, 800), nil
}

func (c *counting) Absences(context.Context, ...int64) (map[int64]int, error) {
	c.queries++
	return nil, nil
}

func TestQueryCount(t *testing.T) {
	store := &counting{}
	Roster(context.Background(), store, 1)
	if store.queries != 2 {
		t.Fatalf("%d queries for one roster", store.queries)
	}
}
