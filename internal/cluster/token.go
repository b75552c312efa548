package cluster

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

const (
	// TokenFile is the name under which a server writes its token.
	TokenFile   = "worker.token"
	tokenPrefix = "judge1."
	maxToken    = 64 << 10
)

// Token is all that a worker needs to join.
type Token struct {
	// URLs are tried in turn. Those of a NATS server that is not embedded hold the login.
	URLs   []string `json:"urls"`
	Secret string   `json:"secret,omitempty"`
	// Fingerprint is the SHA-256 of the embedded server's certificate, in hexadecimal.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// ReadToken reads a token file, however it was saved or wrapped on its way.
func ReadToken(path string) (Token, error) {
	file, err := os.Open(path)
	if err != nil {
		return Token{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(textenc.Clean(file), maxToken))
	if err != nil {
		return Token{}, err
	}
	token, err := parseToken(text)
	if err != nil {
		return Token{}, fmt.Errorf("%s: %w; copy the server's %s again, whole", path, err, TokenFile)
	}
	return token, nil
}

func parseToken(text []byte) (token Token, err error) {
	encoded, known := strings.CutPrefix(string(bytes.Join(bytes.Fields(text), nil)), tokenPrefix)
	if !known {
		return token, errors.New("this is not a token, or is one of a later version")
	}
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if err == nil {
		err = json.Unmarshal(data, &token)
	}
	if err != nil || len(token.URLs) == 0 || (token.Secret == "") != (token.Fingerprint == "") {
		return Token{}, errors.New("the token is damaged")
	}
	return token, nil
}

// At is the token for the same server at another address, as through a tunnel.
func (t Token) At(address string) (Token, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return t, fmt.Errorf("%w; write it as host:4222", err)
	}
	first, err := url.Parse(t.URLs[0])
	if err != nil {
		return t, withoutURL(err)
	}
	first.Host = address
	t.URLs = []string{first.String()}
	return t, nil
}

// Write replaces the file at path with one that only its owner can read.
func (t Token) Write(path string) error {
	data, err := json.Marshal(t)
	if err != nil {
		return err
	}
	return writePrivate(path, []byte(tokenPrefix+base64.RawURLEncoding.EncodeToString(data)+"\n"))
}

func writePrivate(path string, data []byte) error {
	return atomicfile.File{Path: path, Mode: 0o600, Durable: true}.WriteBytes(data)
}
