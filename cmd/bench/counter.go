package main

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgproto3"
)

// queryCounter relays a private Postgres's socket, and counts the statements that pass.
type queryCounter struct {
	url      string
	queries  atomic.Int64
	listener net.Listener
	dir      string
}

func startCounter(ctx context.Context, databaseURL string) (*queryCounter, error) {
	address, err := url.Parse(databaseURL)
	if err != nil {
		return nil, err
	}
	params := address.Query()
	socket := ".s.PGSQL." + params.Get("port")
	upstream := filepath.Join(params.Get("host"), socket)

	// The folder is private, since the socket asks for no password, and short, as a socket's path must be.
	c := &queryCounter{}
	if c.dir, err = os.MkdirTemp("/tmp", "mergedex-counter-"); err != nil {
		return nil, err
	}
	if c.listener, err = new(net.ListenConfig).Listen(ctx, "unix", filepath.Join(c.dir, socket)); err != nil {
		return nil, errors.Join(err, os.Remove(c.dir))
	}
	params.Set("host", c.dir)
	address.RawQuery = params.Encode()
	c.url = address.String()
	go func() {
		for {
			client, err := c.listener.Accept()
			if err != nil {
				return
			}
			go c.relay(ctx, client, upstream)
		}
	}()
	return c, nil
}

// relay ends when either side hangs up, which the other side then reports.
func (c *queryCounter) relay(ctx context.Context, client net.Conn, upstream string) {
	defer client.Close()
	database, err := new(net.Dialer).DialContext(ctx, "unix", upstream)
	if err != nil {
		return
	}
	defer database.Close()
	go func() {
		defer client.Close()
		_, _ = io.Copy(client, database)
	}()
	from, to := pgproto3.NewBackend(client, io.Discard), pgproto3.NewFrontend(database, database)
	for message, err := from.ReceiveStartupMessage(); err == nil; message, err = from.Receive() {
		switch message.(type) {
		case *pgproto3.Query, *pgproto3.Execute:
			c.queries.Add(1)
		}
		to.Send(message)
		if to.Flush() != nil {
			return
		}
	}
}

func (c *queryCounter) stop() {
	_ = c.listener.Close()
	_ = os.RemoveAll(c.dir)
}
