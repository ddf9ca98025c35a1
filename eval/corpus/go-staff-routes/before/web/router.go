package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"
)

type Handlers struct {
	Health        http.HandlerFunc
	ListMembers   http.HandlerFunc
	SuspendMember http.HandlerFunc
}

func NewRouter(h Handlers, requireStaff func(http.Handler) http.Handler) http.Handler {
	r := chi.NewRouter()
	r.Get("/healthz", h.Health)

	r.With(requireStaff).Get("/staff/members", h.ListMembers)
	r.With(requireStaff).Post("/staff/members/{id}/suspend", h.SuspendMember)
	return r
}
