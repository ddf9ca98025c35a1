// Package ops gathers figures for the nightly capacity report.
package ops

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// RowsAddedSince counts the recent rows of each table that grows with traffic.
func RowsAddedSince(ctx context.Context, db *sql.DB, since time.Time) (map[string]int64, error) {
	counts := map[string]int64{}
	for _, table := range [...]string{"orders", "order_events", "webhook_deliveries"} {
		var n int64
		query := "SELECT count(*) FROM " + table + " WHERE created_at >= $1"
		if err := db.QueryRowContext(ctx, query, since).Scan(&n); err != nil {
			return nil, fmt.Errorf("count %s: %w", table, err)
		}
		counts[table] = n
	}
	return counts, nil
}
