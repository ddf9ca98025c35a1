package route

import "example.com/app/alert"

var channels = []string{"log", "email", "pager"}

func ChannelFor(a alert.Alert) string {
	return channels[a.Level]
}
