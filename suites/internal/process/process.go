// Package process starts the commands that a user names. Ctrl-C does not reach them, so that one which undoes
// a fault runs to its end; when their context ends, they are killed with all that they started.
package process
