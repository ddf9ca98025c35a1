package tenant

type Tenant struct {
	Name string
}

type Directory struct {
	ByHost map[string]*Tenant
}

// Find returns nil when no tenant has this host.
func (d *Directory) Find(host string) (*Tenant, error) {
	found, ok := d.ByHost[host]
	if !ok {
		return nil, nil
	}
	return found, nil
}
