package catalog

import (
	"strings"
	"testing"
)

func node(slug string, children ...*Category) *Category { return &Category{slug, children} }

func TestBreadcrumbs(t *testing.T) {
	root := node("shop", node("outdoor", node("shoes", node("boots"), node("sandals"))))
	if got := strings.Join(root.Breadcrumbs()[0], "/"); got != "shop/outdoor/shoes/boots" {
		t.Fatalf("breadcrumb of boots is %s", got)
	}
}
