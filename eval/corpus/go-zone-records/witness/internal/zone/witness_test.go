package zone

import "testing"

func TestSRV(t *testing.T) {
	data, err := ParseData("SRV", []string{"10", "60", "5060", "sip"}, "example.com.")
	if err != nil {
		t.Fatal(err)
	}
	if port := data.(SRV).Port; port != 5060 {
		t.Fatalf("SRV port is %d", port)
	}
}
