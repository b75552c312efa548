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
	// era grows with each cut. A connection from an earlier one carries nothing more.
	era         int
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
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			l.join(near, target)
		}
	}()
	return l
}

// Cut makes the link swallow everything, as a pulled cable does: neither end is told.
func (l *Link) Cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = true
	l.era++
}

// Restore lets new connections through.
func (l *Link) Restore() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = false
}

func (l *Link) join(near net.Conn, target string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.connections = append(l.connections, near); l.cut {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		near.Close()
		return
	}
	l.connections = append(l.connections, far)
	go l.carry(far, near, l.era, new(atomic.Int64))
	go l.carry(near, far, l.era, &l.Received)
}

func (l *Link) carry(to, from net.Conn, era int, count *atomic.Int64) {
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		l.mu.Lock()
		live := l.era == era
		l.mu.Unlock()
		if live {
			if rate := l.Rate.Load(); rate > 0 {
				time.Sleep(time.Duration(n) * time.Second / time.Duration(rate))
			}
			count.Add(int64(n))
			_, _ = to.Write(buffer[:n]) // The other direction sees the end.
		}
		if err != nil {
			if live {
				to.Close()
			}
			return
		}
	}
}
