package meter

import "testing"

func panics(data []byte) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	Decode(data)
	return false
}

func TestDecode(t *testing.T) {
	body := []byte{0, 0, 0, 0, 1, 0, 0, 0xff, 0xf6}
	var wrong []string
	if panics(body) {
		wrong = append(wrong, "short-frame")
	}
	frame, err := Decode(append(body, 1^0xff^0xf6))
	if err != nil {
		t.Fatal(err)
	}
	if frame.Samples[0].Celsius != -1 {
		wrong = append(wrong, "below-zero")
	}
	if wrong != nil {
		t.Fatalf("wrong: %v", wrong)
	}
}
