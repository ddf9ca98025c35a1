package zone

import (
	"encoding/hex"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
)

// ParseData reads the fields that follow a record's type. Relative names are completed with origin.
func ParseData(kind string, args []string, origin string) (Data, error) {
	switch strings.ToUpper(kind) {
	case "A":
		if len(args) != 1 {
			return nil, fmt.Errorf("A takes 1 field, got %d", len(args))
		}
		addr, err := netip.ParseAddr(args[0])
		if err != nil || !addr.Is4() {
			return nil, fmt.Errorf("A: bad address %q", args[0])
		}
		return A{Addr: addr}, nil
	case "AAAA":
		if len(args) != 1 {
			return nil, fmt.Errorf("AAAA takes 1 field, got %d", len(args))
		}
		addr, err := netip.ParseAddr(args[0])
		if err != nil || !addr.Is6() || addr.Zone() != "" {
			return nil, fmt.Errorf("AAAA: bad address %q", args[0])
		}
		return AAAA{Addr: addr}, nil
	case "CNAME":
		if len(args) != 1 {
			return nil, fmt.Errorf("CNAME takes 1 field, got %d", len(args))
		}
		return CNAME{Target: qualify(args[0], origin)}, nil
	case "NS":
		if len(args) != 1 {
			return nil, fmt.Errorf("NS takes 1 field, got %d", len(args))
		}
		return NS{Host: qualify(args[0], origin)}, nil
	case "PTR":
		if len(args) != 1 {
			return nil, fmt.Errorf("PTR takes 1 field, got %d", len(args))
		}
		return PTR{Target: qualify(args[0], origin)}, nil
	case "MX":
		if len(args) != 2 {
			return nil, fmt.Errorf("MX takes 2 fields, got %d", len(args))
		}
		preference, err := strconv.ParseUint(args[0], 10, 16)
		if err != nil {
			return nil, fmt.Errorf("MX: bad preference %q", args[0])
		}
		return MX{Preference: uint16(preference), Host: qualify(args[1], origin)}, nil
	case "SRV":
		if len(args) != 4 {
			return nil, fmt.Errorf("SRV takes 4 fields, got %d", len(args))
		}
		priority, err := strconv.ParseUint(args[0], 10, 16)
		if err != nil {
			return nil, fmt.Errorf("SRV: bad priority %q", args[0])
		}
		weight, err := strconv.ParseUint(args[1], 10, 16)
		if err != nil {
			return nil, fmt.Errorf("SRV: bad weight %q", args[1])
		}
		port, err := strconv.ParseUint(args[2], 10, 16)
		if err != nil {
			return nil, fmt.Errorf("SRV: bad port %q", args[2])
		}
		return SRV{
			Priority: uint16(priority),
			Weight:   uint16(weight),
			Port:     uint16(port),
			Target:   qualify(args[3], origin),
		}, nil
	case "SOA":
		if len(args) != 7 {
			return nil, fmt.Errorf("SOA takes 7 fields, got %d", len(args))
		}
		var numbers [5]uint32
		for i, label := range []string{"serial", "refresh", "retry", "expire", "minimum"} {
			n, err := strconv.ParseUint(args[2+i], 10, 32)
			if err != nil {
				return nil, fmt.Errorf("SOA: bad %s %q", label, args[2+i])
			}
			numbers[i] = uint32(n)
		}
		return SOA{
			Primary: qualify(args[0], origin),
			Mailbox: qualify(args[1], origin),
			Serial:  numbers[0],
			Refresh: numbers[1],
			Retry:   numbers[2],
			Expire:  numbers[3],
			Minimum: numbers[4],
		}, nil
	case "SSHFP":
		if len(args) < 3 {
			return nil, fmt.Errorf("SSHFP takes at least 3 fields, got %d", len(args))
		}
		algorithm, err := strconv.ParseUint(args[0], 10, 8)
		if err != nil {
			return nil, fmt.Errorf("SSHFP: bad algorithm %q", args[0])
		}
		digest, err := strconv.ParseUint(args[1], 10, 8)
		if err != nil {
			return nil, fmt.Errorf("SSHFP: bad type %q", args[1])
		}
		fingerprint, err := hex.DecodeString(strings.Join(args[2:], ""))
		if err != nil {
			return nil, fmt.Errorf("SSHFP: bad fingerprint: %w", err)
		}
		return SSHFP{Algorithm: uint8(algorithm), Kind: uint8(digest), Fingerprint: fingerprint}, nil
	case "TLSA":
		if len(args) < 4 {
			return nil, fmt.Errorf("TLSA takes at least 4 fields, got %d", len(args))
		}
		usage, err := strconv.ParseUint(args[0], 10, 8)
		if err != nil {
			return nil, fmt.Errorf("TLSA: bad usage %q", args[0])
		}
		selector, err := strconv.ParseUint(args[1], 10, 8)
		if err != nil {
			return nil, fmt.Errorf("TLSA: bad selector %q", args[1])
		}
		matching, err := strconv.ParseUint(args[2], 10, 8)
		if err != nil {
			return nil, fmt.Errorf("TLSA: bad matching type %q", args[2])
		}
		association, err := hex.DecodeString(strings.Join(args[3:], ""))
		if err != nil {
			return nil, fmt.Errorf("TLSA: bad association data: %w", err)
		}
		return TLSA{
			Usage:       uint8(usage),
			Selector:    uint8(selector),
			Matching:    uint8(matching),
			Association: association,
		}, nil
	}
	return nil, fmt.Errorf("unsupported record type %q", kind)
}

func qualify(name, origin string) string {
	if name == "@" {
		return origin
	}
	if strings.HasSuffix(name, ".") {
		return name
	}
	return name + "." + strings.TrimPrefix(origin, ".")
}
