package billing

import (
	"net/http"
	"time"

	"gorm.io/gorm"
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
	var invoices []Invoice
	err := db.WithContext(r.Context()).
		Where("account_id = ?", accountID).
		Order("issued_at DESC").
		Limit(pageSize).
		Find(&invoices).Error
	return invoices, err
}
