package school

import (
	"context"
	"fmt"
)

type RosterRow struct {
	Name     string `json:"name"`
	Absences int    `json:"absences"`
}

func Roster(ctx context.Context, store Store, schoolID int64) ([]RosterRow, error) {
	pupils, err := store.PupilsOfSchool(ctx, schoolID)
	if err != nil {
		return nil, fmt.Errorf("load pupils: %w", err)
	}
	rows := make([]RosterRow, 0, len(pupils))
	if len(pupils) == 0 {
		return rows, nil
	}
	ids := make([]int64, len(pupils))
	for i, p := range pupils {
		ids[i] = p.ID
	}
	missed, err := store.Absences(ctx, ids...)
	if err != nil {
		return nil, fmt.Errorf("load absences: %w", err)
	}
	for _, p := range pupils {
		rows = append(rows, RosterRow{Name: p.Name, Absences: missed[p.ID]})
	}
	return rows, nil
}
