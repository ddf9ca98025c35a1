package tenant

import "errors"

var ErrNotFound = errors.New("tenant not found")

type Tenant struct {
	Name string
}

type Directory struct {
	ByHost map[string]*Tenant
}

func (d *Directory) Find(host string) (*Tenant, error) {
	found, ok := d.ByHost[host]
	if !ok {
		return nil, ErrNotFound
	}
	return found, nil
}
