package catalog

type Category struct {
	Slug     string
	Children []*Category
}

// Count returns the number of categories under c, itself included.
func (c *Category) Count() int {
	n := 1
	for _, child := range c.Children {
		n += child.Count()
	}
	return n
}
