package notes

func sealAll(key []byte, notes [][]byte) ([][]byte, error) {
	sealer, err := NewSealer(key)
	if err != nil {
		return nil, err
	}
	sealed := make([][]byte, 0, len(notes))
	for _, note := range notes {
		box, err := sealer.Seal(note)
		if err != nil {
			return nil, err
		}
		sealed = append(sealed, box)
	}
	return sealed, nil
}
