package settings

import (
	"fmt"
	"strconv"
)

type Carrier struct {
	QuoteTimeoutSeconds int
	LabelTimeoutSeconds int
}

func LoadCarrier(getenv func(string) string) (Carrier, error) {
	quote, err := seconds(getenv("CARRIER_QUOTE_TIMEOUT"), 5)
	if err != nil {
		return Carrier{}, fmt.Errorf("CARRIER_QUOTE_TIMEOUT: %w", err)
	}
	label, err := seconds(getenv("CARRIER_LABEL_TIMEOUT"), 30)
	if err != nil {
		return Carrier{}, fmt.Errorf("CARRIER_LABEL_TIMEOUT: %w", err)
	}
	return Carrier{QuoteTimeoutSeconds: quote, LabelTimeoutSeconds: label}, nil
}

func seconds(text string, fallback int) (int, error) {
	if text == "" {
		return fallback, nil
	}
	return strconv.Atoi(text)
}
