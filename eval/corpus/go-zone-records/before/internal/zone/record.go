package zone

import "net/netip"

type Data any

type (
	A     struct{ Addr netip.Addr }
	AAAA  struct{ Addr netip.Addr }
	CNAME struct{ Target string }
	NS    struct{ Host string }
	PTR   struct{ Target string }
)

type MX struct {
	Preference uint16
	Host       string
}

type SRV struct {
	Priority, Weight, Port uint16
	Target                 string
}

type SOA struct {
	Primary, Mailbox                        string
	Serial, Refresh, Retry, Expire, Minimum uint32
}

type SSHFP struct {
	Algorithm, Kind uint8
	Fingerprint     []byte
}

type TLSA struct {
	Usage, Selector, Matching uint8
	Association               []byte
}
