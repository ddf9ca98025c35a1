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

// Breadcrumbs returns, for each leaf from left to right, the slugs from c down to that leaf.
func (c *Category) Breadcrumbs() [][]string {
	var trails [][]string
	var walk func(node *Category, trail []string)
	walk = func(node *Category, trail []string) {
		trail = append(trail, node.Slug)
		if len(node.Children) == 0 {
			trails = append(trails, trail)
			return
		}
		for _, child := range node.Children {
			walk(child, trail)
		}
	}
	walk(c, nil)
	return trails
}
