package members

import "context"

type Member struct {
	ID     int64  `json:"id"`
	Role   string `json:"role"`
	Locale string `json:"locale"`
}

type Repository interface {
	Find(ctx context.Context, id int64) (Member, error)
}
