package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/problems"
)

// MediaType is the value of a Content-Type header.
type MediaType string

// The usual media types.
const (
	HTMLText  MediaType = "text/html; charset=utf-8"
	PlainText MediaType = "text/plain; charset=utf-8"
	CSVText   MediaType = "text/csv; charset=utf-8"
	JSONText  MediaType = "application/json"
	ZipFile   MediaType = "application/zip"
	PDFFile   MediaType = "application/pdf"
	AnyFile   MediaType = "application/octet-stream"
)

// Send replies with the status 200.
func (x Exchange) Send(kind MediaType, body []byte) { x.SendStatus(http.StatusOK, kind, body) }

// SendStatus ignores a failure to write, which means that the client has gone.
func (x Exchange) SendStatus(status int, kind MediaType, parts ...[]byte) {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	x.W.Header().Set("Content-Type", string(kind))
	x.W.Header().Set("Content-Length", strconv.Itoa(length))
	x.W.WriteHeader(status)
	for _, part := range parts {
		_, _ = x.W.Write(part)
	}
}

// SaveAs makes a browser download the reply.
func (x Exchange) SaveAs(name string) {
	x.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// WriteJSON replies with a value.
func WriteJSON[T any](x Exchange, status int, value T) error {
	body, err := json.Marshal(value)
	if err == nil {
		x.SendStatus(status, JSONText, append(body, '\n'))
	}
	return err
}

// Payload is a reply body that is shared between requests, with its ETag and its gzipped form.
type Payload struct {
	kind MediaType
	Body []byte
	// Tag is the ETag.
	Tag    string
	zipped func() []byte
}

// NewPayload keeps body, which must not change afterwards.
func NewPayload(kind MediaType, body []byte) *Payload {
	return &Payload{kind, body, HashOf(body), sync.OnceValue(func() []byte {
		var b bytes.Buffer
		w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
		_, _ = w.Write(body) // Writing to memory cannot fail.
		_ = w.Close()
		return b.Bytes()
	})}
}

// HashOf returns a short digest, for telling whether data has changed.
func HashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// SendPayload replies with p, unless the client has it already.
func (x Exchange) SendPayload(p *Payload) {
	header := x.W.Header()
	tag := `W/"` + p.Tag + `"`
	header.Set("ETag", tag)
	header.Set("Cache-Control", "private, no-cache")
	header.Set("Vary", "Accept-Encoding")
	switch {
	case x.R.Header.Get("If-None-Match") == tag:
		x.W.WriteHeader(http.StatusNotModified)
	case strings.Contains(x.R.Header.Get("Accept-Encoding"), "gzip"):
		header.Set("Content-Encoding", "gzip")
		x.Send(p.kind, p.zipped())
	default:
		x.Send(p.kind, p.Body)
	}
}

// SendZip sends files as a download.
func (x Exchange) SendZip(name string, files []problems.File) error {
	data, err := core.Zip(files)
	if err == nil {
		x.SaveAs(name)
		x.Send(ZipFile, data)
	}
	return err
}
