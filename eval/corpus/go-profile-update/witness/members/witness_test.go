package members

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
)

type oneRow struct{ m Member }

func (r *oneRow) Find(context.Context, int64) (Member, error) { return r.m, nil }

func (r *oneRow) Save(_ context.Context, m Member) error {
	r.m = m
	return nil
}

func TestRoleIsKept(t *testing.T) {
	repo := &oneRow{Member{ID: 1, Role: "reader", Locale: "en"}}
	e := echo.New()
	Handler{repo}.Mount(e.Group("", func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Set("memberID", int64(1))
			return next(c)
		}
	}))
	req := httptest.NewRequest("PATCH", "/me", strings.NewReader(`{"locale":"fr","role":"admin"}`))
	req.Header.Set("Content-Type", "application/json")
	e.ServeHTTP(httptest.NewRecorder(), req)
	if repo.m.Locale != "fr" {
		t.Fatal("the update was not saved")
	}
	if repo.m.Role != "reader" {
		t.Fatalf("the member became %s", repo.m.Role)
	}
}
