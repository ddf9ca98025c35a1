package pharmacy

import (
	"context"
	"testing"
)

type discard struct{}

func (discard) Insert(context.Context, Prescription) error { return nil }

func TestSubmit(t *testing.T) {
	if err := Submit(context.Background(), discard{}, Prescription{DrugCode: "N02", DoseMg: 500}); err != nil {
		t.Fatalf("a valid prescription was refused: %#v", err)
	}
}
