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
