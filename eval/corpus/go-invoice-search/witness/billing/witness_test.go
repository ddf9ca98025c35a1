package billing

import (
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"gorm.io/gorm"
	"gorm.io/gorm/utils/tests"
)

func TestSortParameter(t *testing.T) {
	db, err := gorm.Open(tests.DummyDialector{}, &gorm.Config{DryRun: true})
	if err != nil {
		t.Fatal(err)
	}
	var sql string
	db.Callback().Query().After("gorm:query").Register("capture", func(tx *gorm.DB) { sql = tx.Statement.SQL.String() })
	const subquery = "(SELECT count(*) FROM accounts)"
	ListInvoices(db, 1, httptest.NewRequest("GET", "/?sort="+url.QueryEscape(subquery), nil))
	if !strings.Contains(sql, "ORDER BY") {
		t.Fatalf("no query was built: %q", sql)
	}
	if strings.Contains(sql, subquery) {
		t.Fatalf("request text reached the SQL: %s", sql)
	}
}
