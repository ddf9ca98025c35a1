package weather

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

type unavailable struct {
	io.Reader
	closed bool
}

func (u *unavailable) Close() error {
	u.closed = true
	return nil
}

func (u *unavailable) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: u}, nil
}

func TestBodyIsClosed(t *testing.T) {
	fake := &unavailable{Reader: strings.NewReader("try later")}
	p := Poller{Client: &http.Client{Transport: fake}, URL: "http://forecast.invalid/"}
	p.Poll(context.Background())
	if !fake.closed {
		t.Fatal("response body was left open")
	}
}
