package themes

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const (
	maxEntries    = 500
	maxEntryBytes = 2 << 20
)

// Install unpacks a theme uploaded by a shop owner into dir.
func Install(archive *zip.Reader, dir string) error {
	if len(archive.File) > maxEntries {
		return fmt.Errorf("theme has more than %d files", maxEntries)
	}
	for _, entry := range archive.File {
		if !entry.Mode().IsRegular() {
			continue
		}
		target := filepath.Join(dir, filepath.Base(entry.Name))
		if err := extract(entry, target); err != nil {
			return fmt.Errorf("extract %q: %w", entry.Name, err)
		}
	}
	return nil
}

func extract(entry *zip.File, target string) error {
	if entry.UncompressedSize64 > maxEntryBytes {
		return fmt.Errorf("larger than %d bytes", maxEntryBytes)
	}
	src, err := entry.Open()
	if err != nil {
		return err
	}
	defer src.Close()
	data, err := io.ReadAll(src)
	if err != nil {
		return err
	}
	return os.WriteFile(target, data, 0o644)
}
