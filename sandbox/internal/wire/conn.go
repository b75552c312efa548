package wire

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"

	"golang.org/x/sys/unix"
)

const (
	headerSize = 4
	maxFDs     = 3
)

// Conn is one end of a blocking socket that sends Out and receives In.
// One goroutine may send while another receives.
type Conn[Out, In Request | Reply] struct {
	FD       int
	outgoing bytes.Buffer
	incoming bytes.Buffer
	encoder  *gob.Encoder
	decoder  *gob.Decoder
	control  []byte
}

// NewConn takes over fd.
func NewConn[Out, In Request | Reply](fd int) *Conn[Out, In] {
	c := &Conn[Out, In]{FD: fd, control: make([]byte, unix.CmsgSpace(4*maxFDs))}
	c.encoder = gob.NewEncoder(&c.outgoing)
	c.decoder = gob.NewDecoder(&c.incoming)
	return c
}

// Send writes one frame, with copies of the descriptors.
func (c *Conn[Out, In]) Send(message Out, fds ...int) error {
	c.outgoing.Reset()
	c.outgoing.Write(make([]byte, headerSize))
	if err := c.encoder.Encode(&message); err != nil {
		return err
	}
	frame := c.outgoing.Bytes()
	binary.LittleEndian.PutUint32(frame, uint32(len(frame)-headerSize))
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for len(frame) > 0 {
		n, err := unix.SendmsgN(c.FD, frame, rights, nil, unix.MSG_NOSIGNAL)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return err
		}
		frame = frame[n:]
		rights = nil
	}
	return nil
}

// Receive reads one frame. The caller owns the descriptors, which close on exec.
// It reads nothing past the frame, so that polling FD tells if another is waiting.
func (c *Conn[Out, In]) Receive() (message In, fds []int, err error) {
	var header [headerSize]byte
	if fds, err = c.fill(header[:], nil); err != nil {
		return message, fds, err
	}
	size := int(binary.LittleEndian.Uint32(header[:]))
	c.incoming.Reset()
	c.incoming.Grow(size)
	body := c.incoming.AvailableBuffer()[:size]
	if fds, err = c.fill(body, fds); err != nil {
		return message, fds, err
	}
	c.incoming.Write(body)
	err = c.decoder.Decode(&message)
	return message, fds, err
}

func (c *Conn[Out, In]) fill(buffer []byte, fds []int) ([]int, error) {
	for len(buffer) > 0 {
		n, controlSize, _, _, err := unix.Recvmsg(c.FD, buffer, c.control, 0)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return fds, err
		case n == 0:
			return fds, io.EOF
		}
		buffer = buffer[n:]
		messages, _ := unix.ParseSocketControlMessage(c.control[:controlSize])
		for i := range messages {
			received, _ := unix.ParseUnixRights(&messages[i])
			for _, fd := range received {
				unix.CloseOnExec(fd)
			}
			fds = append(fds, received...)
		}
	}
	return fds, nil
}
