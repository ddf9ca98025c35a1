package tracking

// State is kept in parcels.state and sent to partners as a number.
type State int

const (
	Registered State = iota
	InTransit
	OutForDelivery
	Delivered
)

func (s State) String() string {
	switch s {
	case Registered:
		return "registered"
	case InTransit:
		return "in transit"
	case OutForDelivery:
		return "out for delivery"
	case Delivered:
		return "delivered"
	}
	return "unknown"
}

// Moving reports whether the parcel is in the carrier's hands.
func (s State) Moving() bool {
	return s == InTransit || s == OutForDelivery
}
