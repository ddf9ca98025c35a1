package notes

import (
	"bytes"
	"testing"
)

func TestNonces(t *testing.T) {
	sealed, err := sealAll(make([]byte, 32), [][]byte{[]byte("first"), []byte("second")})
	if err != nil {
		t.Fatal(err)
	}
	if bytes.Equal(sealed[0][:12], sealed[1][:12]) {
		t.Fatal("two notes share a nonce")
	}
}
