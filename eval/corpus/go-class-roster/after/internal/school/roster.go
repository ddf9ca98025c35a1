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
	for _, p := range pupils {
		missed, err := store.Absences(ctx, p.ID)
		if err != nil {
			return nil, fmt.Errorf("load absences: %w", err)
		}
		rows = append(rows, RosterRow{Name: p.Name, Absences: missed[p.ID]})
	}
	return rows, nil
}
