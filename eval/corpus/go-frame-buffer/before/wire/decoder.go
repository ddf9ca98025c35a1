package wire

import (
	"bufio"
	"io"
)

type Decoder struct {
	Source *bufio.Reader
}

func (d *Decoder) Next() ([]byte, error) {
	size, err := d.Source.ReadByte()
	if err != nil {
		return nil, err
	}
	frame := make([]byte, size)
	_, err = io.ReadFull(d.Source, frame)
	return frame, err
}
