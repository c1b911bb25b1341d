//go:build unix

package target

import "os"

// scratchFile has no name, so it goes away with the last process that holds it.
func scratchFile() (*os.File, error) {
	file, err := os.CreateTemp("", "hookcert-")
	if err == nil {
		_ = os.Remove(file.Name()) // at worst a small file stays behind
	}
	return file, err
}
