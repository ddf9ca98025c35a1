package rental

import "time"

const (
	unlockCents            = 100
	pedalCentsPerMinute    = 12
	electricCentsPerMinute = 25
	maxFareCents           = 3000
	gracePeriod            = 2 * time.Minute
)

// fare charges for each minute begun. A bike put straight back costs nothing.
func fare(bike Bike, ridden time.Duration) int {
	if ridden <= gracePeriod {
		return 0
	}
	rate := pedalCentsPerMinute
	if bike.Electric {
		rate = electricCentsPerMinute
	}
	minutes := int((ridden + time.Minute - 1) / time.Minute)
	return min(unlockCents+minutes*rate, maxFareCents)
}
