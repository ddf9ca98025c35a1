package media

import (
	"context"
	"fmt"
)

// Backend is safe for concurrent use.
type Backend interface {
	Encode(ctx context.Context, videoID string, height int) (url string, err error)
	Publish(ctx context.Context, videoID string, urls []string) error
}

var heights = []int{360, 480, 720, 1080}

func Transcode(ctx context.Context, b Backend, videoID string) error {
	urls := make([]string, len(heights))
	for i, height := range heights {
		url, err := b.Encode(ctx, videoID, height)
		if err != nil {
			return fmt.Errorf("encode %dp: %w", height, err)
		}
		urls[i] = url
	}
	return b.Publish(ctx, videoID, urls)
}
