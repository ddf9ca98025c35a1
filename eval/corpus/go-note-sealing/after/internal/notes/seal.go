package notes

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
)

// Sealer encrypts notes under one key.
type Sealer struct {
	aead  cipher.AEAD
	nonce []byte
}

func NewSealer(key []byte) (*Sealer, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCM(block)
	if err != nil {
		return nil, err
	}
	nonce := make([]byte, aead.NonceSize())
	if _, err := rand.Read(nonce); err != nil {
		return nil, err
	}
	return &Sealer{aead: aead, nonce: nonce}, nil
}

// Seal encrypts a note. The result starts with its nonce.
func (s *Sealer) Seal(note []byte) ([]byte, error) {
	out := append([]byte(nil), s.nonce...)
	return s.aead.Seal(out, s.nonce, note, nil), nil
}
