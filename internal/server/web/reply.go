package web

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
)

type mediaType string

const (
	htmlText  mediaType = "text/html; charset=utf-8"
	plainText mediaType = "text/plain; charset=utf-8"
	csvText   mediaType = "text/csv; charset=utf-8"
	jsonText  mediaType = "application/json"
	zipFile   mediaType = "application/zip"
	pdfFile   mediaType = "application/pdf"
	anyFile   mediaType = "application/octet-stream"
)

func (x *exchange) send(kind mediaType, body []byte) { x.sendStatus(http.StatusOK, kind, body) }

// sendStatus ignores a failure to write, which means that the client has gone.
func (x *exchange) sendStatus(status int, kind mediaType, parts ...[]byte) {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	x.w.Header().Set("Content-Type", string(kind))
	x.w.Header().Set("Content-Length", strconv.Itoa(length))
	x.w.WriteHeader(status)
	for _, part := range parts {
		_, _ = x.w.Write(part)
	}
}

// saveAs makes a browser download the reply.
func (x *exchange) saveAs(name string) {
	x.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func writeJSON[T any](x *exchange, status int, value T) error {
	body, err := json.Marshal(value)
	if err == nil {
		x.sendStatus(status, jsonText, append(body, '\n'))
	}
	return err
}

// payload is a reply body that is shared between requests, with its ETag and its gzipped form.
type payload struct {
	kind   mediaType
	body   []byte
	tag    string
	zipped func() []byte
}

func newPayload(kind mediaType, body []byte) *payload {
	return &payload{kind, body, hashOf(body), sync.OnceValue(func() []byte {
		var b bytes.Buffer
		w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
		_, _ = w.Write(body) // Writing to memory cannot fail.
		_ = w.Close()
		return b.Bytes()
	})}
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func (x *exchange) sendPayload(p *payload) {
	header := x.w.Header()
	tag := `W/"` + p.tag + `"`
	header.Set("ETag", tag)
	header.Set("Cache-Control", "private, no-cache")
	header.Set("Vary", "Accept-Encoding")
	switch {
	case x.r.Header.Get("If-None-Match") == tag:
		x.w.WriteHeader(http.StatusNotModified)
	case strings.Contains(x.r.Header.Get("Accept-Encoding"), "gzip"):
		header.Set("Content-Encoding", "gzip")
		x.send(p.kind, p.zipped())
	default:
		x.send(p.kind, p.body)
	}
}
