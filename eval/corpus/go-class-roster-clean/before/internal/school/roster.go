package school

import (
	"context"
	"fmt"
)

type RosterRow struct {
	Name string `json:"name"`
}

func Roster(ctx context.Context, store Store, schoolID int64) ([]RosterRow, error) {
	pupils, err := store.PupilsOfSchool(ctx, schoolID)
	if err != nil {
		return nil, fmt.Errorf("load pupils: %w", err)
	}
	rows := make([]RosterRow, 0, len(pupils))
	for _, p := range pupils {
		rows = append(rows, RosterRow{Name: p.Name})
	}
	return rows, nil
}
