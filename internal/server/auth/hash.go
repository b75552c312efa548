package auth

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
)

// fullMemory is in KiB. With the other parameters in [hashPrefix], it is OWASP's for Argon2id.
const fullMemory = 19456

// newMemory is the memory of new hashes.
var newMemory uint32 = fullMemory

// WeakenForTests makes new hashes fast and useless. A test binary may call it before its first test.
func WeakenForTests() { newMemory = 8 }

// hashPrefix names the parameters, as a PHC string does.
func hashPrefix(memory uint32) string { return fmt.Sprintf("$argon2id$v=19$m=%d,t=2,p=1$", memory) }

// Hash returns a salted hash of the password, for storing.
func Hash(password string) string {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	return hashWithSalt(password, salt, newMemory)
}

func hashWithSalt(password string, salt []byte, memory uint32) string {
	key := argon2.IDKey([]byte(password), salt, 2, memory, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return hashPrefix(memory) + encode(salt) + "$" + encode(key)
}

// Matches reports whether hash was made from the password.
// It takes as long for the empty hash of an unknown account as for a real one.
func Matches(hash, password string) bool {
	memory := newMemory
	if strings.HasPrefix(hash, hashPrefix(fullMemory)) {
		memory = fullMemory
	}
	encoded, _, _ := strings.Cut(strings.TrimPrefix(hash, hashPrefix(memory)), "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encoded)
	return subtle.ConstantTimeCompare([]byte(hashWithSalt(password, salt, memory)), []byte(hash)) == 1
}
