package shipping

import (
	"net/http"
	"time"

	"example.com/app/settings"
)

type Client struct {
	quotes *http.Client
	labels *http.Client
}

func NewClient(cfg settings.Carrier) *Client {
	return &Client{
		quotes: &http.Client{Timeout: time.Duration(cfg.QuoteTimeoutSeconds) * time.Second},
		labels: &http.Client{Timeout: time.Duration(cfg.LabelTimeoutSeconds) * time.Second},
	}
}
