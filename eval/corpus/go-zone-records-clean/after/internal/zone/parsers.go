package zone

import (
	"fmt"
	"net/netip"
	"strings"
)

var parsers = map[string]func(*fields) Data{
	"A":     func(f *fields) Data { return A{Addr: f.address(netip.Addr.Is4)} },
	"AAAA":  func(f *fields) Data { return AAAA{Addr: f.address(netip.Addr.Is6)} },
	"CNAME": func(f *fields) Data { return CNAME{Target: f.name("target")} },
	"NS":    func(f *fields) Data { return NS{Host: f.name("host")} },
	"PTR":   func(f *fields) Data { return PTR{Target: f.name("target")} },
	"MX":    parseMX,
	"SRV":   parseSRV,
	"SOA":   parseSOA,
	"SSHFP": parseSSHFP,
	"TLSA":  parseTLSA,
}

// ParseData reads the fields that follow a record's type. Relative names are completed with origin.
func ParseData(kind string, args []string, origin string) (Data, error) {
	upper := strings.ToUpper(kind)
	parse, ok := parsers[upper]
	if !ok {
		return nil, fmt.Errorf("unsupported record type %q", kind)
	}
	f := &fields{rest: args, origin: origin}
	data := parse(f)
	if len(f.rest) > 0 {
		f.fail("unexpected field %q", f.rest[0])
	}
	if f.err != nil {
		return nil, fmt.Errorf("%s: %w", upper, f.err)
	}
	return data, nil
}

func parseMX(f *fields) Data {
	var r MX
	r.Preference = f.u16("preference")
	r.Host = f.name("host")
	return r
}

func parseSRV(f *fields) Data {
	var r SRV
	r.Priority = f.u16("priority")
	r.Weight = f.u16("weight")
	r.Port = f.u16("port")
	r.Target = f.name("target")
	return r
}

func parseSOA(f *fields) Data {
	var r SOA
	r.Primary = f.name("primary server")
	r.Mailbox = f.name("mailbox")
	r.Serial = f.u32("serial")
	r.Refresh = f.u32("refresh")
	r.Retry = f.u32("retry")
	r.Expire = f.u32("expire")
	r.Minimum = f.u32("minimum")
	return r
}

func parseSSHFP(f *fields) Data {
	var r SSHFP
	r.Algorithm = f.u8("algorithm")
	r.Kind = f.u8("type")
	r.Fingerprint = f.hexTail("fingerprint")
	return r
}

func parseTLSA(f *fields) Data {
	var r TLSA
	r.Usage = f.u8("usage")
	r.Selector = f.u8("selector")
	r.Matching = f.u8("matching type")
	r.Association = f.hexTail("association data")
	return r
}
