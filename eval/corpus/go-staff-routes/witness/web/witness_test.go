package web

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestExportNeedsStaff(t *testing.T) {
	ok := func(http.ResponseWriter, *http.Request) {}
	refuse := func(http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	}
	w := httptest.NewRecorder()
	NewRouter(Handlers{ok, ok, ok, ok}, refuse).ServeHTTP(w, httptest.NewRequest("GET", "/staff/members.csv", nil))
	if w.Code != http.StatusForbidden {
		t.Fatalf("anonymous export answered %d", w.Code)
	}
}
