package auth

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"strings"

	"golang.org/x/crypto/argon2"
)

// hashPrefix names the parameters, which are OWASP's for Argon2id, as a PHC string does.
const hashPrefix = "$argon2id$v=19$m=19456,t=2,p=1$"

// Hash returns a salted hash of the password, for storing.
func Hash(password string) string {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	return hashWithSalt(password, salt)
}

func hashWithSalt(password string, salt []byte) string {
	key := argon2.IDKey([]byte(password), salt, 2, 19456, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return hashPrefix + encode(salt) + "$" + encode(key)
}

// Matches reports whether hash was made from the password.
// It takes as long for the empty hash of an unknown account as for a real one.
func Matches(hash, password string) bool {
	encoded, _, _ := strings.Cut(strings.TrimPrefix(hash, hashPrefix), "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encoded)
	return subtle.ConstantTimeCompare([]byte(hashWithSalt(password, salt)), []byte(hash)) == 1
}
