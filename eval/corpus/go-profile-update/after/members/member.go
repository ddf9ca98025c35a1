package members

import "context"

type Member struct {
	ID         int64  `json:"id"`
	Role       string `json:"role"`
	Locale     string `json:"locale"`
	Newsletter bool   `json:"newsletter"`
}

type Repository interface {
	Find(ctx context.Context, id int64) (Member, error)
	// Save writes every column of the row with m.ID.
	Save(ctx context.Context, m Member) error
}
