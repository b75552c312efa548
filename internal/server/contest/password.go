package contest

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"strings"

	"golang.org/x/crypto/argon2"
)

// hashPrefix names the parameters, which are OWASP's for Argon2id, as a PHC string does.
const hashPrefix = "$argon2id$v=19$m=19456,t=2,p=1$"

func hashPassword(password string) string {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	return hashWithSalt(password, salt)
}

func hashWithSalt(password string, salt []byte) string {
	key := argon2.IDKey([]byte(password), salt, 2, 19456, 1, 32)
	return hashPrefix + base64.RawStdEncoding.EncodeToString(salt) + "$" + base64.RawStdEncoding.EncodeToString(key)
}

// matches takes as long for the empty hash of an unknown account as for a real one.
func matches(hash, password string) bool {
	encoded, _, _ := strings.Cut(strings.TrimPrefix(hash, hashPrefix), "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encoded)
	return subtle.ConstantTimeCompare([]byte(hashWithSalt(password, salt)), []byte(hash)) == 1
}
