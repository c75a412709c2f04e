package localpg

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	superuser  = "mergedex"
	database   = "postgres"
	port       = "5432" // Only part of the socket's name.
	socketName = ".s.PGSQL." + port

	// longestSocketPath is the limit on macOS; Linux allows 107 bytes.
	longestSocketPath = 103
)

// socketFolder is a name for the data folder by which a client can reach the socket in it.
type socketFolder struct {
	path    string
	cleanUp func()
}

// openSocketFolder uses an alias if the real path is too long, or has a comma, which clients
// take for a list of hosts.
func openSocketFolder(dataDir string) (socketFolder, error) {
	if len(filepath.Join(dataDir, socketName)) <= longestSocketPath && !strings.Contains(dataDir, ",") {
		return socketFolder{path: dataDir}, nil
	}
	if hasProcFiles() {
		folder, err := os.Open(dataDir)
		if err != nil {
			return socketFolder{}, err
		}
		path := fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), folder.Fd())
		return socketFolder{path: path, cleanUp: func() { _ = folder.Close() }}, nil
	}
	private, err := os.MkdirTemp("/tmp", "mergedex-socket-")
	if err != nil {
		return socketFolder{}, err
	}
	alias := socketFolder{path: filepath.Join(private, "data"), cleanUp: func() { _ = os.RemoveAll(private) }}
	return alias, os.Symlink(dataDir, alias.path)
}

func (s socketFolder) close() {
	if s.cleanUp != nil {
		s.cleanUp()
	}
}

// url spells out the port and SSL mode, or PGPORT and PGSSLMODE in the environment would apply.
func (s socketFolder) url() string {
	host := strings.ReplaceAll(url.QueryEscape(s.path), "+", "%20") // psql does not read + as a space.
	return "postgres:///" + database + "?host=" + host + "&port=" + port + "&user=" + superuser + "&sslmode=disable"
}

// accepts reports whether Postgres lets a client in, which it does not while it recovers or stops.
func (s socketFolder) accepts(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(s.path, socketName))
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second))

	const (
		protocol3      = "\x00\x03\x00\x00"
		startup        = protocol3 + "user\x00" + superuser + "\x00database\x00" + database + "\x00\x00"
		terminate      = "X\x00\x00\x00\x04"
		authentication = 'R'
	)
	length := binary.BigEndian.AppendUint32(nil, uint32(4+len(startup)))
	if _, err := conn.Write(append(length, startup+terminate...)); err != nil {
		return false
	}
	reply, _ := io.ReadAll(conn)
	return len(reply) > 0 && reply[0] == authentication
}
