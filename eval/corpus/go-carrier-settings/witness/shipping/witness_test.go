package shipping

import (
	"testing"
	"time"

	"example.com/app/settings"
)

func TestDefaultTimeout(t *testing.T) {
	cfg, _ := settings.LoadCarrier(func(string) string { return "" })
	if got := NewClient(cfg).quotes.Timeout; got != 5*time.Second {
		t.Fatalf("quote timeout is %v", got)
	}
}
