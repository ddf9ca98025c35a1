package media

import (
	"context"
	"testing"
)

type backend struct{}

func (backend) Encode(ctx context.Context, _ string, _ int) (string, error) { return "u", ctx.Err() }

func (backend) Publish(ctx context.Context, _ string, _ []string) error { return ctx.Err() }

func TestTranscode(t *testing.T) {
	if err := Transcode(context.Background(), backend{}, "v1"); err != nil {
		t.Fatal(err)
	}
}
