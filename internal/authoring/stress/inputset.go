package stress

import "crypto/sha256"

type inputHash [sha256.Size]byte

func hashOf(input []byte) inputHash { return sha256.Sum256(input) }

// inputSet holds inputs by their hash, up to a bounded number.
type inputSet map[inputHash]bool

func (s inputSet) add(input []byte) { s.addHash(hashOf(input)) }

func (s inputSet) addHash(hash inputHash) {
	const maxInputs = 1 << 18
	if len(s) < maxInputs {
		s[hash] = true
	}
}

func (s inputSet) has(input []byte) bool { return s[hashOf(input)] }
