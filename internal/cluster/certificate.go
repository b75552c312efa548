package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

var errWrongCertificate = errors.New("the server's certificate is not the one in the token")

// loadOrCreateCertificate reads the key and certificate at path. It creates them if the file is missing.
func loadOrCreateCertificate(path string) (tls.Certificate, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = newCertificate()
		if err == nil {
			err = writePrivate(path, data)
		}
	}
	if err != nil {
		return tls.Certificate{}, err
	}
	certificate, err := tls.X509KeyPair(data, data)
	if err != nil {
		err = fmt.Errorf("%s: %w; delete it, and give the workers the new token", path, err)
	}
	return certificate, err
}

func newCertificate() ([]byte, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "judge"},
		NotBefore: time.Now(),
		NotAfter:  time.Now().AddDate(100, 0, 0),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		return nil, err
	}
	key, err := x509.MarshalPKCS8PrivateKey(private)
	certificatePEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
	return append(certificatePEM, keyPEM...), err
}

func fingerprintOf(certificate []byte) string {
	sum := sha256.Sum256(certificate)
	return hex.EncodeToString(sum[:])
}

// pinnedTLSConfig trusts only the certificate with this fingerprint, and checks no names or authorities. The
// handshake still proves that the server has the private key.
func pinnedTLSConfig(fingerprint string) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13, InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if fingerprintOf(state.PeerCertificates[0].Raw) != fingerprint {
				return errWrongCertificate
			}
			return nil
		},
	}
}
