package shipping

import (
	"net/http"

	"example.com/app/settings"
)

type Client struct {
	quotes *http.Client
	labels *http.Client
}

func NewClient(cfg settings.Carrier) *Client {
	return &Client{
		quotes: &http.Client{Timeout: cfg.QuoteTimeout},
		labels: &http.Client{Timeout: cfg.LabelTimeout},
	}
}
