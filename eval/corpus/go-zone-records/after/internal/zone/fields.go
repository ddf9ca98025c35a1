package zone

import (
	"encoding/hex"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// fields hands out a record's fields from left to right and remembers the first problem.
type fields struct {
	rest   []string
	origin string
	err    error
}

func (f *fields) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func (f *fields) next(label string) string {
	if len(f.rest) == 0 {
		f.fail("missing %s", label)
		return ""
	}
	text := f.rest[0]
	f.rest = f.rest[1:]
	return text
}

func (f *fields) number(label string, bits int) uint64 {
	text := f.next(label)
	n, err := strconv.ParseUint(text, 10, bits)
	if err != nil {
		f.fail("bad %s %q", label, text)
	}
	return n
}

func (f *fields) u8(label string) uint8   { return uint8(f.number(label, 8)) }
func (f *fields) u16(label string) uint16 { return uint16(f.number(label, 16)) }
func (f *fields) u32(label string) uint32 { return uint32(f.number(label, 32)) }

func (f *fields) address(ofFamily func(netip.Addr) bool) netip.Addr {
	text := f.next("address")
	addr, err := netip.ParseAddr(text)
	if err != nil || !ofFamily(addr) || addr.Zone() != "" {
		f.fail("bad address %q", text)
	}
	return addr
}

func (f *fields) name(label string) string {
	name := f.next(label)
	if name == "@" {
		return f.origin
	}
	if strings.HasSuffix(name, ".") {
		return name
	}
	return name + "." + strings.TrimPrefix(f.origin, ".")
}

// hexTail takes every remaining field, since long digests may be broken up by spaces.
func (f *fields) hexTail(label string) []byte {
	first := f.next(label)
	data, err := hex.DecodeString(first + strings.Join(f.rest, ""))
	f.rest = nil
	if err != nil {
		f.fail("bad %s: %w", label, err)
	}
	return data
}
