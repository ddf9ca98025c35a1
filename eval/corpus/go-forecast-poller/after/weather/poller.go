package weather

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

type Forecast struct {
	HighC float64 `json:"high_c"`
	LowC  float64 `json:"low_c"`
}

// Poller is used by one goroutine.
type Poller struct {
	Client *http.Client
	URL    string

	etag string
	last Forecast
}

func (p *Poller) Poll(ctx context.Context) (Forecast, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, p.URL, nil)
	if err != nil {
		return Forecast{}, err
	}
	if p.etag != "" {
		req.Header.Set("If-None-Match", p.etag)
	}
	resp, err := p.Client.Do(req)
	if err != nil {
		return Forecast{}, fmt.Errorf("fetch forecast: %w", err)
	}
	switch resp.StatusCode {
	case http.StatusOK:
	case http.StatusNotModified:
		return p.last, nil
	default:
		return Forecast{}, fmt.Errorf("fetch forecast: %s", resp.Status)
	}
	defer resp.Body.Close()

	var f Forecast
	if err := json.NewDecoder(resp.Body).Decode(&f); err != nil {
		return Forecast{}, fmt.Errorf("decode forecast: %w", err)
	}
	p.etag, p.last = resp.Header.Get("ETag"), f
	return f, nil
}
