package settings

import (
	"fmt"
	"strconv"
	"time"
)

type Carrier struct {
	QuoteTimeout time.Duration
	LabelTimeout time.Duration
}

func LoadCarrier(getenv func(string) string) (Carrier, error) {
	quote, err := duration(getenv("CARRIER_QUOTE_TIMEOUT"), 5*time.Second)
	if err != nil {
		return Carrier{}, fmt.Errorf("CARRIER_QUOTE_TIMEOUT: %w", err)
	}
	label, err := duration(getenv("CARRIER_LABEL_TIMEOUT"), 30*time.Second)
	if err != nil {
		return Carrier{}, fmt.Errorf("CARRIER_LABEL_TIMEOUT: %w", err)
	}
	return Carrier{QuoteTimeout: quote, LabelTimeout: label}, nil
}

// duration reads values such as "750ms". A bare number still means seconds.
func duration(text string, fallback time.Duration) (time.Duration, error) {
	if text == "" {
		return fallback, nil
	}
	if n, err := strconv.Atoi(text); err == nil {
		return time.Duration(n) * time.Second, nil
	}
	return time.ParseDuration(text)
}
