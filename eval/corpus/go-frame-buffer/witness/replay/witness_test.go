package replay

import (
	"bufio"
	"strings"
	"testing"

	"example.com/app/wire"
)

func TestFramesKeepTheirBytes(t *testing.T) {
	frames, _ := Collect(&wire.Decoder{Source: bufio.NewReader(strings.NewReader("\x02ab\x02cd"))})
	if string(frames[0]) != "ab" {
		t.Fatal("an earlier frame was overwritten")
	}
}
