package members

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

type Handler struct {
	Repo Repository
}

// Mount expects a group whose middleware has signed the caller in and set "memberID".
func (h Handler) Mount(g *echo.Group) {
	g.GET("/me", h.show)
	g.PATCH("/me", h.update)
}

func (h Handler) current(c echo.Context) (Member, error) {
	id, ok := c.Get("memberID").(int64)
	if !ok {
		return Member{}, echo.ErrUnauthorized
	}
	return h.Repo.Find(c.Request().Context(), id)
}

func (h Handler) show(c echo.Context) error {
	m, err := h.current(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, m)
}

// update changes the caller's preferences. Fields left out of the body keep their values.
func (h Handler) update(c echo.Context) error {
	m, err := h.current(c)
	if err != nil {
		return err
	}
	form := struct {
		Locale     string `json:"locale"`
		Newsletter bool   `json:"newsletter"`
	}{m.Locale, m.Newsletter}
	if err := c.Bind(&form); err != nil {
		return err
	}
	m.Locale, m.Newsletter = form.Locale, form.Newsletter
	if m.Locale != "en" && m.Locale != "fr" {
		return echo.NewHTTPError(http.StatusUnprocessableEntity, "locale must be en or fr")
	}
	if err := h.Repo.Save(c.Request().Context(), m); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, m)
}
