package client

import (
	"context"
	"net"
	"net/http"
	"net/url"
)

// InProcess asks the API's handler through pipes, so that a command gives a server's answers with no server
// and no open port. The place is what messages call it. Close ends it.
func InProcess(api http.Handler, place string) *Client {
	pipes := &pipeListener{accepted: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: api, ReadHeaderTimeout: timeout}
	go func() { _ = server.Serve(pipes) }() // It ends only by Close.
	return &Client{
		base: &url.URL{Scheme: "http", Host: "mergedex"}, place: place, server: server,
		http: &http.Client{Transport: &http.Transport{DialContext: pipes.dial}},
	}
}

// Close ends the requests of an InProcess client.
func (c *Client) Close() error { return c.server.Close() }

type pipeListener struct {
	accepted chan net.Conn
	closed   chan struct{}
}

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	select {
	case l.accepted <- far:
		return near, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	close(l.closed)
	return nil
}

func (l *pipeListener) Addr() net.Addr { return &net.UnixAddr{Net: "pipe"} }
