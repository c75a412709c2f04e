package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/mergedex/mergedex/internal/change"
)

// Postgres's error codes.
const (
	undefinedTable        = "42P01"
	insufficientPrivilege = "42501"
	readOnlyTransaction   = "25006"
	diskFull              = "53100"
	outOfMemory           = "53200"
	tooManyConnections    = "53300"
	badCharacter          = "22021"
	classConnection       = "08"
	classResources        = "53"
	classShutdown         = "57P"
)

func errorCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// explain turns the failures that someone can act on into problems.
func explain(err error) error {
	if _, done := errors.AsType[*change.Problem](err); err == nil || done || errors.Is(err, context.Canceled) {
		return err
	}
	switch code := errorCode(err); {
	case code == diskFull:
		return &change.Problem{Kind: change.Unavailable, Cause: err,
			Message: "the database's disk is full; nothing stored was changed, so free some space and try again"}
	case code == outOfMemory:
		return &change.Problem{Kind: change.Unavailable, Cause: err, Message: "the database is out of memory"}
	case code == tooManyConnections:
		return &change.Problem{Kind: change.Unavailable, Cause: err,
			Message: "the database has no connection to spare; try again shortly"}
	case code == badCharacter:
		return &change.Problem{Kind: change.Invalid, Cause: err,
			Message: "the request holds a NUL or bytes that are not UTF-8"}
	case code == insufficientPrivilege || code == readOnlyTransaction:
		return fmt.Errorf("the database role lacks a right that this needs; use a role that has it: %w", err)
	case lostConnection(err, code):
		return &change.Problem{Kind: change.Unavailable, Cause: err,
			Message: "the database is not answering; try again shortly"}
	}
	return err
}

func lostConnection(err error, code string) bool {
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	if errors.Is(err, context.DeadlineExceeded) && !connecting {
		return false // The caller's own time ran out, which says nothing of the database.
	}
	_, network := errors.AsType[net.Error](err)
	return connecting || network || pgconn.SafeToRetry(err) ||
		errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) ||
		strings.HasPrefix(code, classConnection) || strings.HasPrefix(code, classResources) ||
		strings.HasPrefix(code, classShutdown)
}

// explainMissing is explain for a query of one row, whose absence the message describes.
func explainMissing(err error, message string) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return &change.Problem{Kind: change.NotFound, Message: message}
	}
	return explain(err)
}
