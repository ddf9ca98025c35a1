package web

import (
	"testing"

	"example.com/app/tenant"
)

func TestUnknownHost(t *testing.T) {
	defer func() {
		if recover() != nil {
			t.Fatal("an unknown host panicked")
		}
	}()
	Greeting(&tenant.Directory{}, "other.example")
}
