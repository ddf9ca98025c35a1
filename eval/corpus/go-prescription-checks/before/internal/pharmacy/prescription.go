package pharmacy

import "errors"

type Prescription struct {
	DrugCode string
	DoseMg   int
	Repeats  int
}

func (p Prescription) Validate() error {
	if p.DrugCode == "" || p.DoseMg <= 0 || p.Repeats < 0 {
		return errors.New("invalid prescription")
	}
	return nil
}
