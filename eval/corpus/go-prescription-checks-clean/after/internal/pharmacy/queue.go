package pharmacy

import (
	"context"
	"fmt"
)

type Store interface {
	Insert(ctx context.Context, p Prescription) error
}

func Submit(ctx context.Context, store Store, p Prescription) error {
	err := ctx.Err()
	if err == nil {
		err = p.Validate()
	}
	if err != nil {
		return err
	}
	if err = store.Insert(ctx, p); err != nil {
		return fmt.Errorf("queue prescription: %w", err)
	}
	return nil
}
