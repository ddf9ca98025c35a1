package themes

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestEntriesStayInside(t *testing.T) {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	w.Create("css/site.css")
	w.Create("../neighbour.txt")
	w.Close()
	archive, _ := zip.NewReader(bytes.NewReader(buf.Bytes()), int64(buf.Len()))
	root := t.TempDir()
	Install(archive, filepath.Join(root, "theme"))
	if _, err := os.Stat(filepath.Join(root, "theme/css/site.css")); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(root, "neighbour.txt")); err == nil {
		t.Fatal("a file was written outside the theme folder")
	}
}
