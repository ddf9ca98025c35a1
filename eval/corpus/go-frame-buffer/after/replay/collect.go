package replay

import (
	"io"

	"example.com/app/wire"
)

func Collect(decoder *wire.Decoder) ([][]byte, error) {
	var frames [][]byte
	for {
		frame, err := decoder.Next()
		if err == io.EOF {
			return frames, nil
		}
		if err != nil {
			return nil, err
		}
		frames = append(frames, frame)
	}
}
