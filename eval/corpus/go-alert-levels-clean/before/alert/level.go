package alert

type Level int

const (
	Info Level = iota
	Warning
	Critical
)

type Alert struct {
	Level Level
	Text  string
}
