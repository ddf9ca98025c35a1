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
}

func (p *Poller) Poll(ctx context.Context) (Forecast, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, p.URL, nil)
	if err != nil {
		return Forecast{}, err
	}
	resp, err := p.Client.Do(req)
	if err != nil {
		return Forecast{}, fmt.Errorf("fetch forecast: %w", err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return Forecast{}, fmt.Errorf("fetch forecast: %s", resp.Status)
	}

	var f Forecast
	if err := json.NewDecoder(resp.Body).Decode(&f); err != nil {
		return Forecast{}, fmt.Errorf("decode forecast: %w", err)
	}
	return f, nil
}
