package billing

import (
	"net/http"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type Invoice struct {
	ID         uint
	AccountID  uint
	Number     string
	TotalCents int64
	IssuedAt   time.Time
	DueAt      time.Time
}

const pageSize = 50

// ListInvoices returns the first page of an account's invoices.
func ListInvoices(db *gorm.DB, accountID uint, r *http.Request) ([]Invoice, error) {
	params := r.URL.Query()
	column := params.Get("sort")
	if column != "number" && column != "total_cents" && column != "due_at" {
		column = "issued_at"
	}
	order := clause.OrderByColumn{
		Column: clause.Column{Name: column},
		Desc:   params.Get("dir") != "asc",
	}

	var invoices []Invoice
	err := db.WithContext(r.Context()).
		Where("account_id = ?", accountID).
		Order(order).
		Limit(pageSize).
		Find(&invoices).Error
	return invoices, err
}
