package pharmacy

// FieldError names the form field that the prescriber has to correct.
type FieldError struct {
	Field  string
	Reason string
}

func (e *FieldError) Error() string {
	return e.Field + ": " + e.Reason
}

type Prescription struct {
	DrugCode string
	DoseMg   int
	Repeats  int
}

func (p Prescription) Validate() error {
	switch {
	case p.DrugCode == "":
		return &FieldError{Field: "drug_code", Reason: "is required"}
	case p.DoseMg <= 0:
		return &FieldError{Field: "dose_mg", Reason: "must be positive"}
	case p.Repeats < 0:
		return &FieldError{Field: "repeats", Reason: "must not be negative"}
	}
	return nil
}
