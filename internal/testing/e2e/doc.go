// Package e2e tests the promises of docs/operations.md on the built binary, with real processes
// and a real Postgres. It holds only tests.
package e2e
