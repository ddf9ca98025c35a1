package tracking

import "testing"

func TestStoredValues(t *testing.T) {
	if got := State(3).String(); got != "delivered" {
		t.Fatalf("stored state 3 now reads as %q", got)
	}
}
