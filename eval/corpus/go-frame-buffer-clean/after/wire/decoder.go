package wire

import (
	"bufio"
	"io"
)

type Decoder struct {
	Source *bufio.Reader
	buffer [255]byte
}

func (d *Decoder) Next() ([]byte, error) {
	size, err := d.Source.ReadByte()
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(d.Source, d.buffer[:size])
	return d.buffer[:size], err
}
