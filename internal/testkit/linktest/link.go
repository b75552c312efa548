// Package linktest gives tests a network link that they can cut, slow and measure.
package linktest

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Link forwards connections on loopback.
type Link struct {
	// Address is where to connect.
	Address string
	// Received counts the bytes that have come from the target.
	Received atomic.Int64
	// Rate, unless 0, is how many bytes a second a connection carries.
	Rate atomic.Int64

	mu  sync.Mutex
	cut bool
	// generation grows with each cut. Connections of an earlier generation forward nothing more.
	generation  int
	connections []net.Conn
}

// New returns a link to target, which lasts as long as the test.
func New(t testing.TB, target string) *Link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &Link{Address: listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, connection := range l.connections {
			connection.Close()
		}
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			l.connect(client, target)
		}
	}()
	return l
}

// Cut makes the link drop all data, as a pulled cable does: neither end is told.
func (l *Link) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = true
	l.generation++
}

// Restore lets new connections through.
func (l *Link) Restore() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = false
}

func (l *Link) connect(client net.Conn, target string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.connections = append(l.connections, client)
	if l.cut {
		return
	}
	server, err := net.Dial("tcp", target)
	if err != nil {
		client.Close()
		return
	}
	l.connections = append(l.connections, server)
	go l.forward(server, client, l.generation, new(atomic.Int64))
	go l.forward(client, server, l.generation, &l.Received)
}

func (l *Link) forward(to, from net.Conn, generation int, count *atomic.Int64) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		l.mu.Lock()
		live := l.generation == generation
		l.mu.Unlock()
		if live {
			if rate := l.Rate.Load(); rate > 0 {
				time.Sleep(time.Duration(n) * time.Second / time.Duration(rate))
			}
			count.Add(int64(n))
			_, _ = to.Write(buffer[:n]) // If this fails, so does the other direction's read.
		}
		if err != nil {
			if live {
				to.Close()
			}
			return
		}
	}
}
