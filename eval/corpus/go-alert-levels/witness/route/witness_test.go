package route

import (
	"testing"

	"example.com/app/alert"
)

func TestWarning(t *testing.T) {
	if ChannelFor(alert.Alert{Level: alert.Warning}) != "email" {
		t.Fatal("a warning went to the wrong channel")
	}
}
