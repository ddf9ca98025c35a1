// Package meter decodes the UDP frames sent by cold-store sensors.
package meter

import (
	"encoding/binary"
	"errors"
)

// A frame is big-endian:
//
//	device   uint32
//	count    uint8
//	samples  count * (offset seconds uint16, tenths of a degree int16)
//	checksum uint8, the XOR of every byte before it
const (
	headerSize = 5
	sampleSize = 4
)

var (
	ErrShort    = errors.New("meter: frame is too short")
	ErrChecksum = errors.New("meter: checksum mismatch")
)

type Sample struct {
	OffsetSeconds uint16
	Celsius       float64
}

type Frame struct {
	Device  uint32
	Samples []Sample
}

func Decode(data []byte) (Frame, error) {
	if len(data) < headerSize {
		return Frame{}, ErrShort
	}
	count := int(data[4])
	end := headerSize + count*sampleSize
	if len(data) < end {
		return Frame{}, ErrShort
	}
	var sum byte
	for _, b := range data[:end] {
		sum ^= b
	}
	if sum != data[end] {
		return Frame{}, ErrChecksum
	}

	frame := Frame{Device: binary.BigEndian.Uint32(data), Samples: make([]Sample, count)}
	for i := range frame.Samples {
		raw := data[headerSize+i*sampleSize:]
		frame.Samples[i] = Sample{
			OffsetSeconds: binary.BigEndian.Uint16(raw),
			Celsius:       float64(binary.BigEndian.Uint16(raw[2:])) / 10,
		}
	}
	return frame, nil
}
