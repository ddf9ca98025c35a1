package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

type Handlers struct {
	Health        http.HandlerFunc
	ListMembers   http.HandlerFunc
	SuspendMember http.HandlerFunc
	ExportMembers http.HandlerFunc
}

func NewRouter(h Handlers, requireStaff func(http.Handler) http.Handler) http.Handler {
	r := chi.NewRouter()
	r.Get("/healthz", h.Health)

	r.Group(func(staff chi.Router) {
		staff.Use(requireStaff)
		staff.Get("/staff/members", h.ListMembers)
		staff.Post("/staff/members/{id}/suspend", h.SuspendMember)

		// An export reads the whole table, so only two run at a time.
		staff.With(middleware.Throttle(2)).Get("/staff/members.csv", h.ExportMembers)
	})
	return r
}
