package notes

func sealAll(key []byte, notes [][]byte) ([][]byte, error) {
	sealed := make([][]byte, 0, len(notes))
	for _, note := range notes {
		box, err := Seal(key, note)
		if err != nil {
			return nil, err
		}
		sealed = append(sealed, box)
	}
	return sealed, nil
}
